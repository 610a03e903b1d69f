"""What smoothing moves from seen words to unseen ones, after the context of a sentence's least likely word."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.chain_rule import Chain
from metrics_core.language_models.counts import FIRST_WORD_ID
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.smoothing import add_k, maximum_likelihood
from metrics_core.support.arrays import Floats
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.scenes.estimates import work_added, work_counted, work_estimate
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story


def in_rows(words: Sequence[str], places: list[int], others: str, rows: int = 4) -> list[tuple[str, list[int]]]:
    """A name and its words' places for each row. If there are too many words, the last row holds all the others."""
    named = len(places) if len(places) <= rows else rows - 1
    rest = [(t(f"language-model.{others}", count=len(places) - named), places[named:])] if places[named:] else []
    return [(words[at], [at]) for at in places[:named]] + rest


class Mass:
    """One whole of probability as a strip, over a table with a bar for each word. A dashed outline keeps its count."""

    def __init__(self, groups: list[tuple[str, list[int]]], counted: Floats, smoothed: Floats, head: list[str]) -> None:
        self._places = [places for _, places in groups]
        self._longest = max(float(p[places].sum()) for p in (counted, smoothed) for places in self._places) or 1
        self.rows: dict[int, Node] = {}
        self.cells: dict[int, Node] = {}
        self._moving: list[tuple[Node, Node]] = []
        for name, places in groups:
            before, kind = float(counted[places].sum()), "seen" if counted[places].any() else "unseen"
            bar, after = parts.bar(0, grows=True), cell(number(float(smoothed[places].sum()), 3))
            ghost = el(f"div.was.{kind}", bar, style=f"--was:{before / self._longest:.3f}")
            self.rows[places[0]] = row(words_cell(name), number(before, 3), cell(ghost, "wide"), after)
            self.cells[places[0]] = after
            self._moving.append((bar, el(f"span.share.{kind}", el("bdi", name))))
        self.strip = el("div.strip.whole", [block for _, block in self._moving], aria_hidden="true")
        self.table = parts.table(head, self.rows.values())

    def move(self, step: Step, p: Floats) -> None:
        for places, (bar, block) in zip(self._places, self._moving, strict=True):
            step.move(bar, size=float(p[places].sum()) / self._longest).move(block, size=float(p[places].sum()))


def tell_smoothing(story: Story, model: NgramModel, chain: Chain) -> None:
    """A model with no smoothing is shown what adding one would do."""
    weakest = min(chain.factors, key=lambda factor: factor.probability)
    *context, own = model.as_known([*(weakest.context or ()), weakest.token])
    [after] = model.next_tokens([tuple(context)])
    words, size, is_plain = after.tokens, len(model.vocabulary), model.smoothing == "none"
    grams = np.column_stack([np.tile(model.encoded([context]), (len(words), 1)), model.encoded([words])[0]])
    evidence = model.evidence(grams)
    counts, total = evidence.count, float(evidence.context_count[0])
    counted = maximum_likelihood(counts, total)
    smoothed = add_k(counts, total, 1, size) if is_plain else after.probabilities
    is_symbol = grams[:, -1] < FIRST_WORD_ID
    ranked = np.lexsort((is_symbol, -smoothed, np.array(words) != own)).tolist()
    seen, unseen = [at for at in ranked if counts[at]], [at for at in ranked if not counts[at]]

    groups = [*in_rows(words, seen, "other_seen"), *in_rows(words, unseen, "other_unseen")]
    title = t("language-model.add_one" if is_plain else "language-model.smoothed")
    mass = Mass(groups, counted, smoothed, [conditional("w", tuple(context)), t("language-model.counted"), "", title])
    story.chapter(t("language-model.smoothing"), mass.strip, mass.table)

    def work(step: Step, at: int) -> None:
        if is_plain:
            work_added(step, float(counts[at]), total, 1, size)
        else:
            work_estimate(step, model, (*context, words[at]), float(smoothed[at]))
        step.focus(mass.rows[at]).terms(probability=mass.cells[at], word=next(mass.rows[at].elements()))

    first, zeros = (unseen or seen)[0], [mass.rows[at] for at in unseen if at in mass.rows]
    step = story.step(t("language-model.before", context=phrase(context) or "–", seen=len(seen), unseen=len(unseen)))
    mass.move(step.focus(zeros[:1]), counted)
    work_counted(step, float(counts[first]), total)
    if is_plain:
        story.step(t("language-model.after_none")).focus(zeros)
    values = {"moved": float(smoothed[unseen].sum()), "k": model.settings.k, "discount": model.settings.discount}
    key = "add_one" if is_plain else model.smoothing
    step = story.step(t(f"language-model.after_{key}", **values, size=size)).reveal(mass.cells.values())
    mass.move(step, smoothed)
    work(step, first)
    if key in ("add_one", "add-k"):
        given = {"k": 1 if is_plain else model.added, "size": size, "count": int(counts[first]), "total": int(total)}
        step.ask(t("language-model.ask_added", word=words[first], **given), answer=number(float(smoothed[first])))
    if payers := [at for at in seen if at in mass.rows and smoothed[at] < counted[at]]:
        at = payers[0]
        caption = t("language-model.pays", word=words[at], before=float(counted[at]), after=float(smoothed[at]))
        work(story.step(caption), at)
