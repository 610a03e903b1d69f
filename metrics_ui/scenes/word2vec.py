"""The sliding window, one update in full, and the map of the words as they are trained."""

from collections.abc import Mapping, Sequence

import numpy as np

from metrics_core.embeddings.vectors import flattened
from metrics_core.embeddings.word2vec_corpus import NONE, Corpus, contexts_of
from metrics_core.embeddings.word2vec_training import Word2vec
from metrics_core.embeddings.word2vec_update import Update
from metrics_ui.formats import decimal, number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import Plane, numbers
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_CENTRES, MOST_ROWS = 14, 8


def word2vec_scene(corpus: Corpus, window: int, updates: Mapping[str, Update]) -> Scene:
    """`updates` may have `cbow` and `skip-gram`, with the full softmax, and `negative`."""
    story = Story()
    pairs = _tell_window(story, corpus, window)
    for name, update in updates.items():
        if name == "negative":
            _tell_noise(story, corpus, update)
        _tell_update(story, corpus.vocabulary, name, update)
    return story.scene([("V", str(len(corpus.vocabulary))), (t("word2vec.pairs"), f"{pairs:,}")])


def _tell_window(story: Story, corpus: Corpus, window: int) -> int:
    ids, words = corpus.ids, corpus.vocabulary
    contexts = contexts_of(ids, corpus.sentence_of, np.arange(len(ids)), window, window)
    shown = range(min(len(ids), MOST_CENTRES))
    numbers_shown = list(dict.fromkeys(corpus.sentence_of[shown].tolist()))
    lines = [
        Sentence(str(n + 1), [words[i] for i in ids[corpus.sentence_of == n][: MOST_CENTRES + window]])
        for n in numbers_shown
    ]
    chips, rows, sheet = [word for line in lines for word in line.words], list[Node](), parts.columns()
    story.chapter(t("word2vec.window"), sheet)
    for at in shown:
        context, centre = [words[i] for i in contexts[at] if i != NONE], words[ids[at]]
        near = [
            chips[p]
            for p in range(max(at - window, 0), min(at + window + 1, len(chips)))
            if p != at and corpus.sentence_of[p] == corpus.sentence_of[at]
        ]
        rows.append(row(words_cell(centre), cell(", ".join(context) or "–", "text"), len(context)))
        step = story.step(t("word2vec.centre", centre=centre, context=phrase(context), count=len(context)))
        step.show(rows[-1]).focus(rows[-1], chips[at]).flash("used", near)
    pairs, examples = int((contexts != NONE).sum()), int((contexts != NONE).any(axis=1).sum())
    story.step(t("word2vec.all_pairs", pairs=pairs, examples=examples), "pairs", "cbow_examples")
    sheet.add(
        parts.sentences(*lines),
        parts.table([t("word2vec.centre_word"), t("language-model.context"), t("word2vec.pairs")], rows),
    )
    return pairs


def _tell_noise(story: Story, corpus: Corpus, update: Update) -> None:
    drawn, noise, plain = update.outputs[1:], corpus.noise, corpus.counts / corpus.counts.sum()
    shown = sorted({*range(min(4, len(noise))), len(noise) - 1, *drawn})
    cells = {i: [cell(number(float(noise[i]), 3)), cell(parts.bar(float(noise[i] / noise[0])), "wide")] for i in shown}
    rows = {
        i: row(words_cell(corpus.vocabulary[i]), int(corpus.counts[i]), number(float(plain[i]), 3), *cells[i])
        for i in shown
    }
    story.chapter(
        t("word2vec.negative"),
        parts.table(
            [t("language-model.word"), t("language-model.count"), t("language-model.share"), "∝ count^0.75", ""],
            rows.values(),
        ),
    )
    story.step(t("word2vec.noise", word=corpus.vocabulary[0], plain=float(plain[0]), noise=float(noise[0]))).fill(
        cells.values()
    )
    story.step(t("word2vec.drawn", words=", ".join(corpus.vocabulary[i] for i in drawn))).focus(
        rows[i] for i in set(drawn)
    )


def _tell_update(story: Story, words: Sequence[str], name: str, update: Update) -> None:
    sampled, w, w_out = name == "negative", update.before.w, update.before.w_out
    new_w, new_out = update.after.w, update.after.w_out
    true_at = 0 if sampled else update.target
    shown = sorted({true_at, *np.argsort(-np.abs(update.errors), kind="stable")[:MOST_ROWS].tolist()})
    labels = {k: int(k == true_at) for k in shown}
    looked_up = [row(words_cell(words[i]), numbers(w[i])) for i in update.inputs]
    hidden, gradient = row(words_cell("h"), numbers(update.hidden)), row(words_cell("∂L/∂h"), numbers(update.gradient))
    changed = [row(words_cell(f"{words[i]} →"), numbers(new_w[i], 3)) for i in dict.fromkeys(update.inputs)]
    scores = {k: cell(decimal(update.scores[k], 3)) for k in shown}
    skipped = {k for k in shown if sampled and k and update.outputs[k] == update.target}
    predictions = {k: cell("–" if k in skipped else decimal(update.errors[k] + labels[k], 3)) for k in shown}
    errors = {k: [cell(labels[k], "matched" if labels[k] else ""), cell(decimal(update.errors[k], 3))] for k in shown}
    moved = {k: cell(numbers(new_out[update.outputs[k]], 3, 3)) for k in shown}
    rows = [
        row(
            words_cell(words[update.outputs[k]]),
            numbers(w_out[update.outputs[k]], 3, 3),
            scores[k],
            predictions[k],
            *errors[k],
            moved[k],
        )
        for k in shown
    ]
    loss = equation(t("word2vec.loss"), update.loss)
    head = [
        "W′",
        "",
        "h · w′",
        "σ" if sampled else "softmax",
        t("word2vec.label"),
        t("word2vec.error"),
        t("word2vec.new_row"),
    ]
    picture = parts.columns(
        el("div.lines", parts.table(["W", ""], [*looked_up, hidden, gradient, *changed]), loss), parts.table(head, rows)
    )
    if sampled:
        story.panel(picture)
    else:
        story.chapter({"cbow": "CBOW", "skip-gram": "Skip-gram"}[name], picture)

    inputs, target = ", ".join(words[i] for i in update.inputs), words[update.target]
    story.step(t("word2vec.lookup", number=update.number, epoch=update.epoch, inputs=inputs, target=target)).focus(
        looked_up
    )
    story.step(t("word2vec.average" if len(update.inputs) > 1 else "word2vec.copy", count=len(update.inputs))).fill(
        hidden
    ).flash("used", looked_up)
    story.step(
        t(
            "word2vec.scores",
            count=len(update.outputs),
            shown=len(shown),
            target=target,
            score=float(update.scores[true_at]),
        )
    ).fill(scores.values())
    chance = float(update.errors[true_at] + 1)
    story.step(t("word2vec.sigmoid" if sampled else "word2vec.softmax", target=target, p=number(chance, 3))).fill(
        predictions.values()
    )
    story.step(
        t("word2vec.loss_sampled" if sampled else "word2vec.loss_softmax", p=number(chance, 3), loss=update.loss)
    ).fill(loss)
    story.step(t("word2vec.errors", target=target, error=number(chance - 1, 3))).fill(errors.values())
    if skipped:
        story.step(t("word2vec.true_word_drawn", target=target)).focus(rows[shown.index(k)] for k in skipped)
    story.step(t("word2vec.gradient")).fill(gradient).flash("used", (pair[1] for pair in errors.values()))
    count = int((new_out != w_out).any(axis=1).sum())
    story.step(t("word2vec.step_output", rate=update.rate, count=count, size=len(words))).fill(moved.values())
    story.step(t("word2vec.step_input", count=len(changed), size=len(words))).fill(changed)


def training_scene(models: Mapping[str, Word2vec], table: str, words: Sequence[str]) -> Scene:
    """Every epoch is drawn on the plane that suits the last one, so that the words can be seen to move."""
    story, frames, boxes = Story(), list[list[Node]](), []
    for title, model in models.items():
        chosen = [model.row_of(word) for word in words]
        tables = [snapshot.table(table)[chosen] for snapshot in model.snapshots]
        points = flattened(tables[-1], *tables)[1:]
        plane = Plane(np.vstack(points), title)
        frames.append([el("g", plane.dots(at_epoch, words)) for at_epoch in points])
        boxes.append(el("div.box", el("div.label", title), plane.node.add(frames[-1])))
    story.panel(parts.columns(boxes))
    for at, snapshot in enumerate(next(iter(models.values())).snapshots):
        losses = ", ".join(f"{title} {number(model.losses[snapshot.epoch - 1], 3)}" for title, model in models.items())
        caption = (
            t("word2vec.epoch", epoch=snapshot.epoch, losses=losses) if snapshot.epoch else t("word2vec.untrained")
        )
        story.step(caption, "trained").only(own[at] for own in frames)
    return story.scene(
        [(f"{title} {t('word2vec.loss')}", number(model.losses[-1], 3)) for title, model in models.items()]
    )
