"""Encoding, the context, each decoder distribution, and teacher forcing beside free running."""

from itertools import zip_longest

from metrics_core.language_models.next_token import START
from metrics_core.recurrent.translator import Translator
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import numbers
from metrics_ui.scenes.kit.html import Child
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_CHOICES = 5


def translation_scene(model: Translator, output: Tokens, reference: Tokens | None) -> Scene:
    """`output` is the greedy one. Without a reference in its vocabulary there is no teacher forcing to show."""
    story, source = Story(), Sentence(t("translation.source"), model.source)
    size = model.encoded[-1].h.shape[1]
    rows = [
        row(words_cell(word), numbers(state.h[0], most=8))
        for word, state in zip(model.source, model.encoded[1:], strict=True)
    ]
    context = row(words_cell("c"), numbers(model.encoded[-1].c[0], most=8))
    story.chapter(t("translation.encoding"), parts.sentences(source), parts.table(["", "h"], rows, context))
    for word, chip, line in zip(model.source, source.words, rows, strict=True):
        story.step(t("translation.reads", word=word, size=size)).fill(line).focus(chip)
    story.step(t("translation.context", size=size)).fill(context).focus(rows[-1])

    written, choices = Sentence(t("decoding.output"), output), parts.columns()
    story.chapter(
        t("translation.decoding"), parts.sentences(Sentence(t("translation.source"), model.source), written), choices
    )
    for at, after in enumerate(model.next_tokens([output[:at] for at in range(len(output))])):
        top = after.top(MOST_CHOICES)
        table = parts.table(
            ["y", "P(y | y<t, x)", ""], [row(words_cell(w), number(p, 3), cell(parts.bar(p), "wide")) for w, p in top]
        )
        choices.add(table)
        caption = t("translation.writes", read=output[at - 1] if at else START, word=output[at], p=number(top[0][1], 3))
        story.step(caption).only(table).reveal(table).fill(written.words[at])
    if reference:
        _tell_forcing(story, model, output, reference)
    return story.scene([(t("decoding.greedy"), model.text(output))])


def _tell_forcing(story: Story, model: Translator, output: Tokens, reference: Tokens) -> None:
    forced, rows, sheet = model.next_tokens([reference[:at] for at in range(len(reference))]), [], parts.columns()
    story.chapter(t("translation.forcing"), sheet)
    for at, (wanted, own) in enumerate(zip_longest(reference, output)):
        teacher, free = ["–"] * 3, ["–"] * 2
        if wanted:
            teacher = [(START, *reference)[at], wanted, number(forced[at].of(wanted), 3)]
        if own:
            free = [(START, *output)[at], own]
        rows.append(row(at + 1, *teacher, free[0], cell(free[1], "matched" if own == wanted else "unmatched")))
        key = "translation.same_input" if reference[:at] == output[:at] else "translation.other_input"
        story.step(t(key, read=teacher[0], wanted=teacher[1], p=teacher[2], own=free[1])).fill(rows[-1])
    head: list[Child] = [
        "t",
        t("translation.forced_reads"),
        t("translation.wanted"),
        "P",
        t("translation.free_reads"),
        t("translation.free_writes"),
    ]
    sheet.add(parts.table(head, rows))
