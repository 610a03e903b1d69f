"""The rows of an encoder–decoder's picture. Each is an unrolled chain, whose cells other lines can join."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.next_token import START
from metrics_core.recurrent.rnn import State
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.unrolled import RIGHT, WIDTH, Unrolled, arrow, bars, box, text

MOST_BARS, CONTEXT_WIDTH, MARGIN = 8, 136, 10


class Encoder:
    """The source with a gloss under each word, and the context vector that it leaves."""

    def __init__(self, source: Sequence[str], states: Sequence[State], y: int = 40) -> None:
        """`states` has the one after each word."""
        self.chain = chain = Unrolled(source, MARGIN, y, pitch=68, drop=14)
        chain.draw(text(t("translation.encoder"), MARGIN, y - 26, "start.violet"))
        for at, word in enumerate(source):
            english, role = shipped.glosses()[word]
            chain.below(at, english)
            chain.below(at, f"({t(f'translation.{role}')})", line=2)
        self.states = [chain.state(at, state.h[0, :MOST_BARS]) for at, state in enumerate(states)]
        self._x = x = chain.right + 8 + CONTEXT_WIDTH / 2
        self.right = x + CONTEXT_WIDTH / 2 + 2
        chain.draw(arrow(f"M{chain.xs[-1] + WIDTH / 2} {y}", chain.right + 7, y, RIGHT))
        self.context = chain.draw(box(x, y, CONTEXT_WIDTH, 34, kind="rose"))
        chain.draw(text(t("translation.context_vector"), x, y - 26, "rose"))
        self.numbers = chain.draw(bars(np.append(states[-1].h, states[-1].c), x, y, CONTEXT_WIDTH - 8))

    def hand_over(self, decoder: "Decoder") -> Node:
        """The one wire by which anything of the source reaches the decoder."""
        y, between = decoder.chain.y, self.chain.y + 84
        path = f"M{self._x} {self.chain.y + 17}V{between - 8}q0 8 -8 8H{MARGIN}q-8 0 -8 8V{y - 8}q0 8 8 8L"
        return self.chain.draw(arrow(path, decoder.chain.xs[0] - WIDTH / 2 - 1, y, RIGHT, "rose"))


class Decoder:
    """Each cell reads the word that stands over the one before, and has a note over its own word."""

    def __init__(self, title: str, words: Sequence[str], notes: Sequence[str], y: int, own: bool = True) -> None:
        """Unless the words are its `own`, no line leads from one cell's output to the next one's input."""
        self.chain = chain = Unrolled([START, *words[:-1]], MARGIN, y, pitch=52, drop=14, above=words)
        chain.draw(text(title, MARGIN + 2, y - 68, "start.teal"))
        self.outputs = [chain.output(at, word, note) for at, (word, note) in enumerate(zip(words, notes, strict=True))]
        self.inputs = [[word, chain.feedback(at)] if own and at else [word] for at, word in enumerate(chain.words)]
