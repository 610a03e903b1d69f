"""word2vec in two dimensions, then the sliding window and each kind of update; and the map of trained words."""

from collections.abc import Mapping, Sequence

import numpy as np

from metrics_core.embeddings.vectors import flattened
from metrics_core.embeddings.word2vec_corpus import (
    NOISE_POWER,
    NONE,
    Corpus,
    contexts_of,
    noise_distribution,
    offsets_within,
)
from metrics_core.embeddings.word2vec_sketch import Sketch
from metrics_core.embeddings.word2vec_training import Word2vec
from metrics_core.embeddings.word2vec_update import Update
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.plane import Plane
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.wires import Wires
from metrics_ui.scenes.word2vec_network import Network
from metrics_ui.scenes.word2vec_sketch import tell_sketch
from metrics_ui.scenes.word2vec_update import tell_update
from metrics_ui.scenes.word2vec_working import TINTS, Working

MOST_CENTRES = 14

PAIRS = formula(r"\term{pairs}{N}", r"\sum_t \term{context}{C_t}", r"\slot{before} + \slot{context}", r"\slot{pairs}")
ALL_PAIRS = formula(r"\term{pairs}{N}", r"\sum_t \term{context}{C_t}", r"\slot{pairs}")
NOISE = formula(
    r"\term{noise}{P(w)}",
    r"\frac{\term{counts}{C(w)}^{0.75}}{\sum_v C(v)^{0.75}}",
    r"\frac{\slot{counts}^{0.75}}{\slot{total}}",
    r"\slot{noise}",
)
SLIDING, WEIGHING = line(offsets_within, "return"), line(noise_distribution, "weights =")


def word2vec_scene(corpus: Corpus, window: int, updates: Mapping[str, Update], sketch: Sketch | None = None) -> Scene:
    """`updates` may have `cbow` and `skip-gram`, with the full softmax, and `negative`."""
    story = Story(**TINTS)
    if sketch:
        tell_sketch(story, sketch)
    pairs = _tell_window(story, corpus, window)
    for name, update in updates.items():
        working = Working(update, sampled=name == "negative")
        if working.sampled:
            _tell_noise(story, corpus, update)
        else:
            _tell_network(story, corpus.vocabulary, name, working)
        tell_update(story, corpus.vocabulary, working)
    return story.scene([(t("word2vec.words"), f"{len(corpus.vocabulary):,}"), (t("word2vec.pairs"), f"{pairs:,}")])


def _tell_window(story: Story, corpus: Corpus, window: int) -> int:
    ids, words = corpus.ids, corpus.vocabulary
    contexts = contexts_of(ids, corpus.sentence_of, np.arange(len(ids)), window, window)
    shown = range(min(len(ids), MOST_CENTRES))
    lines = [
        Sentence(str(n + 1), [words[i] for i in ids[corpus.sentence_of == n][: MOST_CENTRES + window]])
        for n in dict.fromkeys(corpus.sentence_of[shown].tolist())
    ]
    chips, rows, so_far = [word for line in lines for word in line.words], list[Node](), 0
    wires = Wires(el("div.sentences.spread.word2vec-sentences", [line.node for line in lines]))
    story.chapter(t("word2vec.window"), sheet := parts.columns(wires.scroller))
    for at in shown:
        context, centre = [words[i] for i in contexts[at] if i != NONE], words[ids[at]]
        near = [chips[at + offset] for offset, i in zip(offsets_within(window), contexts[at], strict=True) if i != NONE]
        listed, count = cell(", ".join(context) or "–", "text"), cell(len(context))
        rows.append(row(words_cell(centre), listed, count))
        caption = t("word2vec.centre", centre=centre, context=phrase(context), count=len(context))
        step = story.step(caption if at else f"{t('word2vec.why_pairs')} {caption}").runs(SLIDING)
        step.reveal(listed, count).focus(rows[-1], chips[at]).flash("used", near).terms(context=near, pairs=count)
        step.only(wires.join(chips[at], word, "arrow") for word in near).ask(t("word2vec.ask_pairs", centre=centre))
        step.work(PAIRS, "context", before=so_far, context=len(context), pairs=(so_far := so_far + len(context)))
    pairs, examples = int((contexts != NONE).sum()), int((contexts != NONE).any(axis=1).sum())
    step = story.step(t("word2vec.all_pairs", pairs=pairs, examples=examples), "pairs", "cbow_examples")
    step.work(ALL_PAIRS, "pairs", pairs=f"{pairs:,}")
    sheet.add(parts.table([t("word2vec.centre_word"), t("word2vec.context"), t("word2vec.pairs")], rows))
    return pairs


def _tell_network(story: Story, words: Sequence[str], name: str, working: Working) -> None:
    update = working.update
    network = Network(words, len(update.hidden), [*update.inputs, update.target], (440, 290))
    story.chapter({"cbow": "CBOW", "skip-gram": "Skip-gram"}[name], network.node)
    inputs = phrase([words[i] for i in update.inputs], 6)
    step = story.step(t(f"word2vec.{name}", inputs=inputs, target=words[update.target]), inserted=True)
    network.light(working.hidden(step, known=False), update.inputs, update.target)


def _tell_noise(story: Story, corpus: Corpus, update: Update) -> None:
    drawn, noise, plain = update.outputs[1:], corpus.noise, corpus.counts / corpus.counts.sum()
    words, shown = corpus.vocabulary, sorted({*range(min(4, len(noise))), len(noise) - 1, *drawn})
    counts = {i: cell(int(corpus.counts[i])) for i in shown}
    cells = {i: [cell(number(float(noise[i]), 3)), cell(parts.bar(float(noise[i] / noise[0])), "wide")] for i in shown}
    rows = {i: row(words_cell(words[i]), counts[i], number(float(plain[i]), 3), *cells[i]) for i in shown}
    head = [t("embeddings.word"), t("word2vec.count"), t("word2vec.share"), "P(w)", ""]
    story.chapter(t("word2vec.negative"), parts.table(head, rows.values()))
    chance, count = number(float(noise[0]), 3), int(corpus.counts[0])
    step = story.step(t("word2vec.noise", word=words[0], plain=number(float(plain[0]), 3), noise=chance))
    step.reveal(cells.values()).focus(rows[0]).terms(counts=counts[0], noise=cells[0]).runs(WEIGHING)
    total = float((corpus.counts**NOISE_POWER).sum())
    step.work(NOISE, "noise", counts=count, total=total, noise=chance)
    step.ask(t("word2vec.ask_noise", word=words[0], total=total), answer=chance)
    story.step(t("word2vec.drawn", words=", ".join(words[i] for i in drawn))).focus(rows[i] for i in set(drawn))


def training_scene(models: Mapping[str, Word2vec], table: str, words: Sequence[str]) -> Scene:
    """Every epoch is drawn on the plane that suits the last one, so that the words can be seen to move."""
    story, boxes, steps = Story(), parts.columns(), []
    story.panel(boxes)
    for snapshot in next(iter(models.values())).snapshots:
        losses = ", ".join(f"{title} {number(model.losses[snapshot.epoch - 1], 3)}" for title, model in models.items())
        caption = t("word2vec.epoch", epoch=snapshot.epoch, losses=losses)
        steps.append(story.step(caption if snapshot.epoch else t("word2vec.untrained"), "trained"))
    for title, model in models.items():
        chosen = [model.row_of(word) for word in words]
        tables = [snapshot.table(table)[chosen] for snapshot in model.snapshots]
        points = flattened(tables[-1], *tables)[1:]
        plane = Plane(np.vstack(points), title, (400, 290))
        dots = [plane.dot(word) for word in words]
        for step, at_epoch in zip(steps, points, strict=True):
            plane.send(step, dots, at_epoch)
        boxes.add(el("div.box", el("div.label", title), plane.node))
    return story.scene(
        [(f"{title} {t('word2vec.loss')}", number(model.losses[-1], 3)) for title, model in models.items()]
    )
