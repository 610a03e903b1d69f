"""A whole HTML file that needs nothing else."""

from collections.abc import Iterable
from html import escape

from metrics_ui.i18n import language
from metrics_ui.scenes.kit.html import Child, Node, Written, el


def document(title: str, style: str, body: Child, script: str = "") -> bytes:
    """The style and the script are our own, and go in as they are."""
    return document_of(title, style, [encoded(el("main", body))], script)


def encoded(*nodes: Node) -> bytes:
    return Written(*nodes).html.encode(errors="replace")


def document_of(title: str, style: str, parts: Iterable[bytes], script: str = "") -> bytes:
    """From parts that are written already, so that one which stands many times is written once."""
    start = (
        f'<!doctype html>\n<html lang="{language.get()}"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        f"<style>{style}</style></head><body>"
    )
    end = (f'<script type="module">{script}</script>' if script else "") + "</body></html>\n"
    return b"".join([start.encode(errors="replace"), *parts, end.encode()])
