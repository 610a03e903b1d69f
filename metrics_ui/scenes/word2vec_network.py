"""word2vec's network: a word goes in, W makes it a vector, and W′ scores the words that might be near it."""

from collections.abc import Iterable, Sequence

from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Step

MOST_WORDS, MOST_UNITS, MOST_LETTERS, LABEL, TOP = 12, 6, 9, 72, 34


class Network:
    """Of a large vocabulary it draws the `needed` words and the commonest."""

    def __init__(self, words: Sequence[str], dimensions: int, needed: Iterable[int], size: tuple[int, int]) -> None:
        own = set(needed)
        shown = sorted(own.union([at for at in range(len(words)) if at not in own][: max(MOST_WORDS - len(own), 0)]))
        width, height = size[0], max(size[1], TOP + 16 * len(shown))
        middle, count = width / 2, min(dimensions, MOST_UNITS)
        units = [(TOP + height) / 2 + 26 * (at - (count - 1) / 2) for at in range(count)]

        def word(at: int, x: float, side: int) -> Node:
            y = round(TOP + (shown.index(at) + 0.5) * (height - TOP) / len(shown), 1)
            wires = el("path", d="".join(f"M{x} {y}L{middle} {unit}" for unit in units))
            name = words[at] if len(words[at]) <= MOST_LETTERS else words[at][: MOST_LETTERS - 1] + "…"
            label = el("text.end" if side < 0 else "text.start", name, x=x + 10 * side, y=y)
            return el("g.neuron", wires, el("circle", cx=x, cy=y, r=5), label)

        self.inputs = {at: word(at, LABEL, -1) for at in shown}
        self.outputs = {at: word(at, width - LABEL, 1) for at in shown}
        self.hidden = el("g.neuron", [el("circle", cx=middle, cy=y, r=9) for y in units])
        titles = [
            el("text.note", t("word2vec.input"), x=LABEL - 24, y=10),
            el("text", "W", x=(LABEL + middle) / 2, y=28),
            el("text.note", t("word2vec.hidden", count=dimensions), x=middle, y=10),
            el("text", "W′", x=(width - LABEL + middle) / 2, y=28),
            el("text.note", t("word2vec.output"), x=width - LABEL + 24, y=10),
        ]
        box = {"viewBox": f"0 0 {width} {height}", "style": f"width:{width / 16}em"}
        layers = [*self.inputs.values(), *self.outputs.values(), self.hidden]
        self.node = el("svg.drawing.word2vec-net", titles, layers, role="img", aria_label=t("word2vec.network"), **box)

    def light(self, step: Step, inputs: Iterable[int], target: int, negatives: Iterable[int] = ()) -> None:
        step.terms(h=[self.hidden, *(self.inputs[word] for word in set(inputs))])
        step.flash("matched", self.outputs[target])
        step.flash("clipped", (self.outputs[word] for word in set(negatives) - {target}))
