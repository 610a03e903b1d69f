"""Sentences as an n-gram model reads them: rows of tokens, and a window that slides along them."""

from collections.abc import Sequence
from itertools import accumulate

from metrics_core.language_models.language_model import NgramModel
from metrics_core.text.numbering import Tokens
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Step


def _width(token: str) -> float:
    """In em. It is fixed here, so that the window's place is known."""
    return round(1.1 + sum(0.56 if letter.isascii() else 1 for letter in token[:16]), 2)


class Tape:
    def __init__(self, model: NgramModel, lines: Sequence[Tokens]) -> None:
        """A word that the vocabulary lacks has room beside it for what the model reads in its place."""
        self.words: list[list[Node]] = []
        self.unknown: dict[str, list[Node]] = {}
        self._edges: list[list[float]] = []
        for tokens in lines:
            words, widths = [], []
            for token, known in zip(tokens, model.as_known(tokens), strict=True):
                is_unknown = known != token
                widths.append(_width(token) + 3 * is_unknown)
                text = [el("s", token), el("span.read-as", " ", known)] if is_unknown else token
                words.append(el("span.token", text, style=f"width:{widths[-1] - 0.4:.2f}em"))
                if is_unknown:
                    self.unknown.setdefault(token, []).append(words[-1])
            self.words.append(words)
            self._edges.append([0, *accumulate(widths)])
        self._window = el("span.reel-window")
        self.node = parts.scroller("div.reel", self._window, [el("div", words) for words in self.words])

    def strike(self, step: Step) -> None:
        """The words that the vocabulary lacks become the unknown word."""
        step.focus(self.unknown.values()).mark("struck-out", self.unknown.values())

    def frame(self, step: Step, line: int, start: int, end: int) -> None:
        """The window slides to these tokens."""
        edges = self._edges[line]
        step.move(self._window, x=edges[start], y=line, size=edges[end] - edges[start]).flash("open", self._window)
