"""Plain precision, and then the Count_clip table row by row, with a line to each copy that is used up."""

import re
from collections.abc import Sequence

from metrics_core.metrics.clipping import clip, clipped_matches
from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.clip_table import ClipRow, ClipTable
from metrics_ui.formats import phrase, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.kit.wires import Wires

_COUNT, _MOST, _CLIP = (
    r"\term{count}{\text{Count}}",
    r"\term{max_ref_count}{\text{Max_Ref_Count}}",
    r"\term{count_clip}{\text{Count_clip}}",
)
PLAIN = formula(
    r"\term{p}{p_{\text{plain}}}",
    rf"\frac{{\term{{found}}{{\text{{Found}}}}}}{{\sum {_COUNT}}}",
    r"\frac{\slot{found}}{\slot{count}}",
    r"\slot{p}",
)
CLIP = formula(_CLIP, rf"\min({_COUNT}, {_MOST})", r"\min(\slot{count}, \slot{max_ref_count})", r"\slot{count_clip}")
MOST = formula(_MOST, r"\max(\slot{ref_counts}) = \slot{max_ref_count}")
PRECISION = formula(
    r"\term{p}{p_n}", rf"\frac{{\sum {_CLIP}}}{{\sum {_COUNT}}}", r"\frac{\slot{count_clip}}{\slot{count}}", r"\slot{p}"
)
COUNTING, SUMMING = line(clipped_matches, "count = "), line(clipped_matches, "matches = ")
TAKING_MOST, CLIPPING = line(clip, "max_ref_count = "), line(clip, "count_clip = ")


def clipping_scene(results: Sequence[SentenceBleu]) -> Scene:
    """One candidate, or two side by side against the same references."""
    story = Story(violet="count", teal="max_ref_count ref_counts")
    _tell_plain(story, results)
    for n in range(1, results[0].settings.max_order + 1):
        candidates, references, wires = _wired_sentences(results)
        tables, legend = parts.columns(), parts.legend("matched", "clipped", "unmatched")
        story.chapter(f"n = {n}", wires.scroller, tables, legend)
        for result, candidate in zip(results, candidates, strict=True):
            title = candidate.label if len(results) > 1 else None
            tables.add(tell_table(story, result.table(n), [candidate, *references], wires, title))
    answer: list[tuple[str, str]] = []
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


def _wired_sentences(results: Sequence[SentenceBleu]) -> tuple[list[Sentence], list[Sentence], Wires]:
    """A lone candidate stands between two references, so that its lines cross neither."""
    candidates, references = pair_sentences(results)
    if len(candidates) == 1 and len(references) == 2:
        return candidates, references, parts.wired_sentences(references[0], *candidates, references[1])
    return candidates, references, parts.wired_sentences(candidates[0], *references, *candidates[1:])


def _tell_plain(story: Story, results: Sequence[SentenceBleu]) -> None:
    candidates, references, wires = _wired_sentences(results)
    lines = parts.columns()
    story.chapter(t("clipping.plain"), wires.scroller, lines)
    for result, candidate in zip(results, candidates, strict=True):
        table, sentences = result.table(1), [candidate, *references]
        plain, rows = table.plain_precision, table.rows
        name = t("clipping.plain") + (f" ({candidate.label})" if len(results) > 1 else "")
        lines.add(shown := equation(name, plain, float(plain)))
        found = [word for entry in rows if entry.count_clip for word in candidate.spans(entry.positions[0], 1)]
        step = story.step(t("clipping.plain_count", found=plain.numerator, total=plain.denominator)).reveal(shown)
        step.work(PLAIN, "p", found=plain.numerator, count=plain.denominator, p=float(plain)).runs(COUNTING)
        step.terms(found=found, count=candidate.words, p=shown)
        for entry in rows:
            step.mark("matched" if entry.count_clip else "unmatched", candidate.spans(entry.positions[0], 1))
        # Without clipping, every copy in the candidate is credited to one and the same word.
        for entry in rows if len(candidate.words) <= MOST_SINGLE_STEPS else ():
            for copy in _copies(entry, sentences, 1)[:1]:
                joined = [wires.join(candidate.words[at], copy, "matched") for at in entry.positions[0]]
                step.reveal(joined).mark("matched", copy).then.then.hide(joined)

        worst = max(rows, key=lambda entry: entry.count_clip and entry.count - entry.count_clip, default=None)
        if worst and 0 < worst.count_clip < worst.count:
            values = {"word": worst.ngram[0], "count": worst.count, "most": worst.max_ref_count}
            copies = _copies(worst, sentences, 1)
            step = story.step(t("clipping.plain_fails", **values)).focus(copies).runs(TAKING_MOST)
            _work_most(step, worst, "max_ref_count")
            step.terms(max_ref_count=copies, ref_counts=_words(worst, sentences, 1)[worst.count :])
        else:
            story.step(t("clipping.plain_safe"))


def tell_table(
    story: Story, table: ClipTable, sentences: Sequence[Sentence], wires: Wires, title: str | None = None
) -> Node:
    n, entries, references = table.n, table.rows, sentences[1:]
    stride = 1 if len(entries) <= MOST_SINGLE_STEPS else 10
    rows, counts, clips = [], [], []
    for index, entry in enumerate(entries):
        state = "unmatched" if not entry.count_clip else "clipped" if entry.count_clip < entry.count else "matched"
        in_references, most = list(map(cell, entry.reference_counts)), cell(entry.max_ref_count)
        counts.append(cell(entry.count))
        clips.append(cell(entry.count_clip, state))
        rows.append(row(words_cell(entry.ngram), counts[-1], *in_references, most, clips[-1]))
        if stride == 1:
            step = _tell_row(story, entry, state, sentences, wires, n, is_first=not index)
            step.terms(count=counts[-1], ref_counts=in_references, max_ref_count=most, count_clip=clips[-1])
        elif index % stride == 0:
            step = story.step(t("clipping.rows", first=index + 1, last=min(index + stride, len(entries))))
            step.work(CLIP, "count_clip").runs(CLIPPING)
        step.reveal(in_references, most, clips[-1]).focus(rows[-1])
        story.point(rows[-1], _words(entry, sentences, n))
        # Longer n-grams overlap, so a word keeps its colour only while its row is the subject.
        colour = step.mark if n == 1 else step.flash
        for start in entry.positions[0] if n == 1 or stride == 1 else ():
            colour(parts.verdict(table.matched[0][start], entry.max_ref_count), sentences[0].words[start : start + n])

    precision = table.precision
    below, above = cell(int(precision.denominator)), cell(int(precision.numerator))
    total = row(words_cell(t("scene.total")), below, *[None] * (len(references) + 1), above)
    values = {"n": n, "p": subscript("p", n), "clipped": precision.numerator, "total": precision.denominator}
    step = story.step(
        t("clipping.sum" if entries else "clipping.too_short", **values), f"matches{n}", f"total{n}", f"p{n}"
    )
    step.fill(total).ask(t("clipping.ask_sum")).terms(count=[*counts, below], count_clip=[*clips, above], p=total)
    step.work(PRECISION, "p", count_clip=precision.numerator, count=precision.denominator, p=float(precision))
    step.runs(SUMMING)
    names: list[Child] = [el("span.violet", "Count"), *(reference.label for reference in references)]
    head: list[Child] = [f"{n}-gram", *names, el("span.teal", _breakable("Max_Ref_Count")), _breakable("Count_clip")]
    return parts.table(head, rows, total, title)


def _tell_row(
    story: Story, entry: ClipRow, state: str, sentences: Sequence[Sentence], wires: Wires, n: int, is_first: bool
) -> Step:
    values = {"ngram": phrase(entry.ngram), "count": entry.count, "most": entry.max_ref_count, "clip": entry.count_clip}
    why = t("clipping.why_words" if n == 1 else "clipping.why_longer", n=n) + " " if is_first else ""
    anchors = (f"{name}:{' '.join(entry.ngram)}" for name in ("count", "max_ref", "clip"))
    step = story.step(why + t(f"clipping.row_{state}", **values), *anchors)
    step.ask(t("clipping.ask", ngram=phrase(entry.ngram))).runs(CLIPPING)
    _work_most(step, entry)
    step.work(CLIP, "count_clip", count=entry.count, max_ref_count=entry.max_ref_count, count_clip=entry.count_clip)

    own, copies = [sentences[0].words[start : start + n] for start in entry.positions[0]], _copies(entry, sentences, n)
    joined = [wires.join(ngram, copy, "matched") for ngram, copy in zip(own, copies, strict=False)]
    step.focus(own).terms(count=own, max_ref_count=copies, count_clip=[own[: entry.count_clip], joined])
    step.reveal(joined).terms(
        ref_counts=[s.spans(at, n) for s, at in zip(sentences[1:], entry.positions[1:], strict=True)]
    )
    if n == 1:
        step.mark("matched", copies[: entry.count_clip]).then.mark("faint", joined)
    else:
        step.flash("matched", copies[: entry.count_clip]).then.hide(joined)
    return step


def _work_most(step: Step, entry: ClipRow, *lit: str) -> None:
    in_each = phrase([f"{count}," for count in entry.reference_counts], 6).rstrip(",")
    step.work(MOST, *lit, ref_counts=in_each, max_ref_count=entry.max_ref_count)


def _copies(entry: ClipRow, sentences: Sequence[Sentence], n: int) -> list[list[Node]]:
    """The n-gram's occurrences in the reference that has most of them."""
    text = 1 + list(entry.reference_counts).index(entry.max_ref_count)
    return [sentences[text].words[start : start + n] for start in entry.positions[text]]


def _breakable(name: str) -> list[Node]:
    """A name that may wrap at its underscores, so that the table fits a phone."""
    return [el("span.piece", piece) for piece in re.split("(?<=_)", name)]


def _words(entry: ClipRow, sentences: Sequence[Sentence], n: int) -> list[Node]:
    return [
        word for sentence, at in zip(sentences, entry.positions, strict=True) if at for word in sentence.spans(at, n)
    ]
