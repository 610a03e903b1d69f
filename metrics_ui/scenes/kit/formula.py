r"""Formulas for the region named Formula: LaTeX, with two commands of our own.

`\term{count}{C(w)}` is a symbol that can be lit and pointed at. `\slot{count}` is where its number arrives.
The player fills slots as plain text, so a learner's words may go in one, and never into the LaTeX.
"""

import html
import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from metrics_ui.i18n import catalogue
from metrics_ui.scenes.kit.html import Node, Written, el

_FUNCTIONS = {"min", "max", "ln", "log", "exp", "cos", "tanh", "arg"}
_WITH_SCRIPTS = {"msub", "msup", "msubsup", "munder", "munderover"}


@dataclass(frozen=True, eq=False)
class Formula:
    html: Written
    terms: frozenset[str]
    slots: frozenset[str]


@lru_cache(maxsize=2048)
def in_language(shown: Formula, lang: str) -> Written:
    words, written = catalogue("formulas", lang), Written()
    written.html = re.sub(
        "(?<=<mtext>)[^<]+", lambda found: words.get("_".join(found[0].split()), found[0]), shown.html.html
    )
    return written


@lru_cache(maxsize=2048)
def formula(subject: str, *sides: str, relation: str = "=") -> Formula:
    """subject = the first side, in symbols; and below it = each further side, with the numbers.

    A side that is too wide wraps where it says \\allowbreak.
    """
    text = " ".join([subject, *sides])
    slots, terms = (frozenset(re.findall(rf"\\{command}\{{(\w+)\}}", text)) for command in ("slot", "term"))
    rows = [
        el("div.sides", [mathml(piece) for side in group for piece in f"{{}}{relation} {side}".split(r"\allowbreak")])
        for group in (sides[:1], sides[1:])
        if group
    ]
    return Formula(Written(el("div.formula", el("div.subject", mathml(subject)), rows)), terms | slots, slots)


def mathml(latex: str, display: bool = True) -> Node:
    """Our own LaTeX alone."""
    names: list[tuple[str, str]] = []

    def as_class(found: re.Match[str]) -> str:
        names.append((found[1], found[2]))
        return rf"\class{{{len(names) - 1}}}" + "{0}" * (found[1] == "slot")

    def node(element: Element) -> Node:
        if element.tag in _WITH_SCRIPTS:  # Browsers space i − 1 as widely in a subscript as on the line.
            for operator in (inner for script in element[1:] for inner in script.iter("mo")):
                operator.attrib |= {"lspace": "0", "rspace": "0"}
        if "class" in element.attrib:
            command, name = names[int(element.attrib["class"])]
            if command == "slot":
                return el("mn.slot", data_term=name)
            return el("mrow", map(node, element), data_term=name)
        text = html.unescape(element.text or "")
        if text in _FUNCTIONS:
            return el("mi.function", text)
        return el(element.tag, text, map(node, element), **element.attrib)

    root = convert_to_element(re.sub(r"\\(term|slot)\{(\w+)\}", as_class, latex))
    return el("math", map(node, root), displaystyle=str(display).lower())
