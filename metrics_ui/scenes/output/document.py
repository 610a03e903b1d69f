"""A whole HTML file that needs nothing else."""

from html import escape

from metrics_ui.i18n import language
from metrics_ui.scenes.kit.html import Child, el


def document(title: str, style: str, body: Child, script: str = "") -> bytes:
    """The style and the script are our own, and go in as they are."""
    return (
        f'<!doctype html>\n<html lang="{language.get()}"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{escape(title)}</title>'
        f"<style>{style}</style></head><body>{el('main', body).html()}"
        + (f'<script type="module">{script}</script>' if script else "")
        + "</body></html>\n"
    ).encode(errors="replace")
