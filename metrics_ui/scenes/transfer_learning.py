"""One classifier on two kinds of vector, judging sentences that it was not trained on."""

from collections.abc import Mapping, Sequence

import numpy as np

from metrics_core.embeddings.embeddings import length
from metrics_core.embeddings.transfer_learning import Classifier, Labelled, chance_positive, fit, is_right
from metrics_core.embeddings.vectors import flattened_along
from metrics_core.support.ratio import Ratio, share
from metrics_ui.formats import number, operand, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.plane import ORIGIN, Plane
from metrics_ui.scenes.kit.story import Scene, Step, Story

MOST_TRAINING_WORDS, MOST_TEST_WORDS = 12, 5

MEAN = formula(r"\term{x}{x}", r"\frac{1}{n} \sum_i \term{words}{e_i}")
CHANCE = formula(r"\term{chance}{P(\text{+})}", r"\sigma(\term{theta}{\theta} \cdot \term{x}{x} + \term{b}{b})")
WORKED = formula(
    r"\term{chance}{P(\text{+})}",
    r"\sigma(\term{theta}{\theta} \cdot \term{x}{x} + \term{b}{b})",
    r"\sigma(\slot{x} + \slot{b})",
    r"\slot{chance}",
)
FITTING, SCORING, MARKING = line(fit, "theta - RATE"), line(chance_positive, "score ="), line(is_right, "return")


class _Map:
    """The embeddings, with θ pointing right: how far right a point lies is exactly what decides its class."""

    def __init__(self, classifier: Classifier, training: Sequence[Labelled], tests: Sequence[Labelled]) -> None:
        self._classifier, theta = classifier, classifier.theta
        seen, tested = (
            list(dict.fromkeys(word for example in group for word in classifier.known(example.tokens)))
            for group in (training, tests)
        )
        self._seen = seen[:MOST_TRAINING_WORDS]
        words = list(dict.fromkeys(self._seen + tested))
        vectors = np.array([*map(classifier.table.unit, words), np.zeros(len(theta))])
        points = flattened_along(theta, vectors, vectors)
        points[:, 0] += share(classifier.b, length(theta))
        self._points, self._nothing = dict(zip(words, points, strict=False)), points[-1]
        self.plane = Plane(np.vstack([points, ORIGIN]), t("transfer-learning.map"), (320, 320))
        self.border = self.plane.divide(t("transfer-learning.negative"), t("transfer-learning.positive"))
        self.dots = {word: self.plane.dot(word) for word in self._seen}
        self.mean = self.plane.dot("x", "hollow")

    def draw(self, step: Step) -> None:
        self.plane.send(step, list(self.dots.values()), [self._points[word] for word in self.dots])

    def judge(self, step: Step, example: Labelled) -> None:
        """The sentence's words appear, and x glides to their mean."""
        known = self._classifier.known(example.tokens)
        mean = np.mean([self._points[word] for word in known], axis=0) if known else self._nothing
        own = list(dict.fromkeys(known))[:MOST_TEST_WORDS]
        dots = self.dots | {word: self.plane.dot(word) for word in own if word not in self.dots}
        ties = [(self._points[word], mean) for word in own]
        self.plane.send(step, [*dots.values(), self.mean], [*(self._points[word] for word in dots), mean], ties)
        new = [dots[word].node for word in own if word not in self.dots]
        step.only(new, [self.plane.line(*tie, "dashed") for tie in ties])
        step.terms(words=[dots[word].node for word in own])


def _verdict(classifier: Classifier, example: Labelled) -> Node:
    right = classifier.is_right(example)
    chance = number(classifier.chance_positive(example.tokens), 2)
    return el("td.matched" if right else "td.unmatched", "✓ " if right else "✗ ", chance)


def transfer_scene(
    classifiers: Mapping[str, Classifier], training: Sequence[Labelled], tests: Sequence[Labelled]
) -> Scene:
    """The one-hot classifier comes first."""
    story, (hot, dense) = Story(violet="words", teal="theta b", rose="x"), classifiers.values()
    seen = {token for example in training for token in example.tokens}
    drawn, sheet, rows = _Map(dense, training, tests), el("div.verdicts"), []
    story.chapter(t("transfer-learning.judging"), parts.columns(drawn.plane.node, sheet))
    story.terms(theta=drawn.border, b=drawn.border, x=drawn.mean.node)
    step = story.step(t("transfer-learning.borrowed"), inserted=True).work(MEAN, "words").work(CHANCE).runs(SCORING)
    drawn.draw(step.terms(words=[dot.node for dot in drawn.dots.values()]))
    sizes = {"hot": hot.table.vectors.shape[1], "dense": dense.table.vectors.shape[1]}
    step = story.step(t("transfer-learning.trained", count=len(training), **sizes)).reveal(drawn.border)
    step.work(MEAN).work(CHANCE, "theta", "b").runs(FITTING).then.show(drawn.mean.node)

    for example in tests:
        sentence, cells = phrase(example.tokens), [_verdict(found, example) for found in (hot, dense)]
        rows.append(row(words_cell(sentence), "+" if example.is_positive else "−", *cells))
        by_hot, by_dense = (number(found.chance_positive(example.tokens), 2) for found in (hot, dense))
        key = "overlap" if seen & set(example.tokens) else "unseen" if dense.known(example.tokens) else "unknown"
        step = story.step(t(f"transfer-learning.{key}", sentence=sentence, hot=by_hot, dense=by_dense))
        product, b = number(float(dense.mean_vector(example.tokens) @ dense.theta), 3), number(dense.b, 3)
        step.reveal(cells).focus(rows[-1]).terms(chance=cells[1]).runs(SCORING)
        step.work(MEAN).work(WORKED, "chance", x=product, b=operand(b), chance=by_dense)
        drawn.judge(step.ask(t("transfer-learning.ask", sentence=sentence, product=product, b=b)), example)

    scores = [Ratio(sum(map(found.is_right, tests)), len(tests)) for found in (hot, dense)]
    totals, label = [f"{score.numerator}/{score.denominator}" for score in scores], t("transfer-learning.accuracy")
    total = row(words_cell(label), None, *(counted := [cell(text) for text in totals]))
    story.chapter(label)
    step = story.step(t("transfer-learning.result", hot=totals[0], dense=totals[1])).fill(total).runs(MARKING)
    step.terms(accuracy=counted).hide(drawn.mean.node)
    drawn.draw(step)
    for name, text, score in zip(classifiers, totals, scores, strict=True):
        worked = formula(rf"\text{{{label} ({name})}}", r"\slot{accuracy}")
        step.work(worked, "accuracy", accuracy=f"{text} = {number(float(score))}")
    sheet.add(parts.table([t("site.sentence"), t("word2vec.label"), *classifiers], rows, total, "P(+)"))
    return story.scene(list(zip(classifiers, totals, strict=True)))
