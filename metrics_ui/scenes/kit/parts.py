"""Pieces that many scenes are drawn from."""

from collections.abc import Iterable, Sequence

from metrics_core.support.ratio import Ratio
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.wires import Wires


class Sentence:
    """A labelled row of tokens, each of which can be lit."""

    def __init__(self, label: str, tokens: Sequence[str]) -> None:
        self.label = label
        self.words = [el("span.token", token) for token in tokens]
        words = self.words or el("span.muted", t("scene.no_tokens"))
        self.node = el("div.sentence", el("span.label", label), el("span.tokens", words, dir="auto"))

    def spans(self, starts: Iterable[int], n: int) -> list[Node]:
        """The words of the n-grams that start at these positions."""
        return [self.words[at] for at in sorted({start + offset for start in starts for offset in range(n)})]


def candidate_label(index: int, count: int) -> str:
    return t("scene.candidate") if count == 1 else t("scene.candidate_n", letter="AB"[index])


def reference_label(index: int, count: int) -> str:
    return t("scene.reference") if count == 1 else t("scene.reference_n", number=index + 1)


def reference_sentences(references: Sequence[Sequence[str]]) -> list[Sentence]:
    return [Sentence(reference_label(index, len(references)), tokens) for index, tokens in enumerate(references)]


def sentences(*rows: Sentence) -> Node:
    return scroller("div.sentences", [row.node for row in rows])


def wired_sentences(*rows: Sentence, kind: str = "") -> Wires:
    """With room between them for lines. Its `scroller` goes in the picture."""
    return wired_rows([row.node for row in rows], kind)


def wired_rows(rows: Sequence[Node], kind: str = "") -> Wires:
    """The rows get smaller type, and then scroll. If they wrapped, the lines would run through their words."""
    return Wires(el(f"div.sentences.spread.{kind}", rows))


def scroller(name: str, *children: Child) -> Node:
    """A box that the player scrolls to keep the step's focus in view."""
    return el(f"{name}.scroll", *children, tabindex=0)


def table(head: Sequence[Child], rows: Iterable[Node], foot: Node | None = None, title: str | None = None) -> Node:
    caption = el("caption", title) if title else None
    heading = el("thead", el("tr", map(column_title, head)))
    return scroller(
        "div.table", el("table", caption, heading if head else None, el("tbody", rows), foot and el("tfoot", foot))
    )


def column_title(title: Child) -> Node:
    """A scene makes its own if a step is to show or hide it."""
    if isinstance(title, Node) and title.tag == "th":
        return title
    return el("th", title, scope="col") if title else el("td")


def row(*cells: Child) -> Node:
    """A table row. Anything that is not yet a cell becomes one."""
    return el("tr", [cell if isinstance(cell, Node) and cell.tag in ("td", "th") else el("td", cell) for cell in cells])


def words_cell(tokens: Sequence[str] | str) -> Node:
    return el("th.words", tokens if isinstance(tokens, str) else " ".join(tokens), scope="row", dir="auto")


def cell(value: float | Child, kind: str = "") -> Node:
    return el(f"td.{kind}", number(value) if isinstance(value, float) else value)


def columns(*children: Child) -> Node:
    return el("div.columns", *children)


def fraction(above: Child, below: Child) -> Node:
    return el("span.fraction", el("span", above), el("span.spoken", "/"), el("span", below))


def stacked(value: Ratio) -> Node:
    return fraction(number(value.numerator), number(value.denominator))


def equation(*sides: float | Ratio | Child) -> Node:
    """One line of working: its sides joined by =, the last one in bold."""
    shown = [stacked(s) if isinstance(s, Ratio) else number(s) if isinstance(s, float) else s for s in sides]
    middle = [[el("span", side), el("span.muted", " = ")] for side in shown[:-1]]
    return el("div.equation", middle, el("strong", shown[-1]))


def legend(*states: str) -> Node:
    return el("div.legend", [el(f"span.token.{state}", t(f"scene.{state}")) for state in states])


def bar(share: float, kind: str = "", start: float = 0, grows: bool = False) -> Node:
    """One that `grows` takes its share from `Step.move(bar, size=…)`."""
    style = f"margin-left:{100 * start:.1f}%;width:{100 * min(max(share, 0), 1):.1f}%"
    return el("span.bar.grows" if grows else "span.bar", el(f"span.{kind}", style=style))


def verdict(matched: int, available: int) -> str:
    """The colour of an n-gram of which `matched` copies count and the other side has `available`."""
    return "matched" if matched else "clipped" if available else "unmatched"
