"""Plain precision, and then the Count_clip table row by row."""

import re
from collections.abc import Sequence

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.clip_table import ClipRow, ClipTable
from metrics_ui.formats import phrase, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


def clipping_scene(results: Sequence[SentenceBleu]) -> Scene:
    """One candidate, or two side by side against the same references."""
    story = Story()
    _tell_plain(story, results)
    for n in range(1, results[0].settings.max_order + 1):
        candidates, references = pair_sentences(results)
        tables = parts.columns()
        legend = parts.legend("matched", "clipped", "unmatched")
        story.chapter(f"n = {n}", parts.sentences(*candidates, *references), tables, legend)
        for result, candidate in zip(results, candidates, strict=True):
            title = candidate.label if len(results) > 1 else None
            tables.add(tell_table(story, result.table(n), [candidate, *references], title))
    answer = []
    for index, result in enumerate(results):
        letter = f"{'AB'[index]}: " if len(results) > 1 else ""
        if len(results) == 1:
            answer.append((t("clipping.plain_short"), ratio(result.table(1).plain_precision)))
        answer += [(letter + subscript("p", order.n), ratio(order.counted)) for order in result.orders]
    return story.scene(answer)


def pair_sentences(results: Sequence[SentenceBleu]) -> tuple[list[Sentence], list[Sentence]]:
    candidates = [
        Sentence(parts.candidate_label(index, len(results)), result.tokens[0]) for index, result in enumerate(results)
    ]
    return candidates, parts.reference_sentences(results[0].tokens[1:])


def _tell_plain(story: Story, results: Sequence[SentenceBleu]) -> None:
    candidates, references = pair_sentences(results)
    lines = parts.columns()
    story.chapter(t("clipping.plain"), parts.sentences(*candidates, *references), lines)
    for result, candidate in zip(results, candidates, strict=True):
        table = result.table(1)
        plain, rows = table.plain_precision, table.rows
        name = t("clipping.plain") + (f" ({candidate.label})" if len(results) > 1 else "")
        line = equation(name, plain, float(plain))
        lines.add(line)
        step = story.step(t("clipping.plain_count", found=plain.numerator, total=plain.denominator)).reveal(line)
        for entry in rows:
            step.mark("matched" if entry.count_clip else "unmatched", candidate.spans(entry.positions[0], 1))
        worst = max(rows, key=lambda entry: entry.count_clip and entry.count - entry.count_clip, default=None)
        if worst and 0 < worst.count_clip < worst.count:
            caption = t("clipping.plain_fails", word=worst.ngram[0], count=worst.count, most=worst.max_ref_count)
            story.step(caption).focus(_words(worst, [candidate, *references], 1))
        else:
            story.step(t("clipping.plain_safe"))


def tell_table(story: Story, table: ClipTable, sentences: Sequence[Sentence], title: str | None = None) -> Node:
    n, entries, references = table.n, table.rows, sentences[1:]
    stride = 1 if len(entries) <= MOST_SINGLE_STEPS else 10
    rows = []
    for index, entry in enumerate(entries):
        state = "unmatched" if not entry.count_clip else "clipped" if entry.count_clip < entry.count else "matched"
        worked_out = [*map(cell, entry.reference_counts), cell(entry.max_ref_count), cell(entry.count_clip, state)]
        rows.append(row(words_cell(entry.ngram), entry.count, *worked_out))
        if stride == 1:
            values = {"ngram": phrase(entry.ngram), "count": entry.count, "most": entry.max_ref_count}
            step = story.step(
                t(f"clipping.row_{state}", **values, clip=entry.count_clip),
                *(f"{name}:{' '.join(entry.ngram)}" for name in ("count", "max_ref", "clip")),
            ).ask(t("clipping.ask", ngram=phrase(entry.ngram)))
        elif index % stride == 0:
            step = story.step(t("clipping.rows", first=index + 1, last=min(index + stride, len(entries))))
        words = _words(entry, sentences, n)
        step.reveal(worked_out).focus(rows[-1], words if stride == 1 else ())
        story.point(rows[-1], words)
        # Longer n-grams overlap, so a word keeps its colour only while its row is the subject.
        colour = step.mark if n == 1 else step.flash
        for start in entry.positions[0] if n == 1 or stride == 1 else ():
            colour(parts.verdict(table.matched[0][start], entry.max_ref_count), sentences[0].words[start : start + n])

    precision = table.precision
    blanks = [el("td") for _ in range(len(references) + 1)]
    total = row(words_cell(t("scene.total")), cell(int(precision.denominator)), *blanks, cell(int(precision.numerator)))
    key = "clipping.sum" if entries else "clipping.too_short"
    story.step(
        t(key, n=n, p=subscript("p", n), clipped=precision.numerator, total=precision.denominator),
        f"matches{n}",
        f"total{n}",
        f"p{n}",
    ).fill(total).ask(t("clipping.ask_sum"))
    head: list[Child] = [
        f"{n}-gram",
        "Count",
        *(reference.label for reference in references),
        *map(_breakable, ("Max_Ref_Count", "Count_clip")),
    ]
    return parts.table(head, rows, total, title)


def _breakable(name: str) -> list[Node]:
    """A name that may wrap at its underscores, so that the table fits a phone."""
    return [el("span.piece", piece) for piece in re.split("(?<=_)", name)]


def _words(entry: ClipRow, sentences: Sequence[Sentence], n: int) -> list[Node]:
    return [
        word for sentence, at in zip(sentences, entry.positions, strict=True) if at for word in sentence.spans(at, n)
    ]
