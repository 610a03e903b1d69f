"""Students' personal links, as slips to cut apart and as a table for mail merge."""

from collections.abc import Mapping

import segno

from metrics_classes.records import Member
from metrics_ui.classes.key_links import link_for
from metrics_ui.classes.words import who
from metrics_ui.i18n import t
from metrics_ui.paths import asset
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.output.document import document


def qr_code(link: str) -> str:
    """As a data URI. Any mask can be read, and choosing the best would be most of the time for a class's slips."""
    return segno.make(link, micro=False, mask=2).svg_data_uri(scale=10, light="white")


def slips(class_name: str, keys: Mapping[Member, str], site: str) -> bytes:
    cut = []
    for student, key in keys.items():
        link = link_for(site, "student", key)
        words = el(
            "div", el("strong", who(student)), el("p", class_name), el("p", t("classes.slip")), el("small", link)
        )
        cut.append(el("section.slip", el("img", src=qr_code(link), alt=t("share.qr")), words))
    return document(class_name, asset("paper.css"), cut)


def link_rows(keys: Mapping[Member, str], site: str) -> list[list[str]]:
    rows = [[student.number, student.name, link_for(site, "student", key)] for student, key in keys.items()]
    return [[t("papers.student"), t("papers.name"), t("classes.link")], *rows]
