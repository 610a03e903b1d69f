"""The overlap of ROUGE-N and ROUGE-S, counted from the reference's side one unit at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from metrics_core.metrics.rouge_n import ngram_overlap
from metrics_core.scoring.clip_table import ClipRow, ClipTable
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.kit.wires import Wires
from metrics_ui.scenes.rouge_measures import tell_measures

TINTS = {"violet": "count candidate_size", "teal": "ref_count reference_size"}
_MATCH = r"\term{count_match}{\text{Match}}"
MATCH = formula(
    _MATCH,
    r"\min(\term{count}{\text{Count}_{\text{cand}}}, \term{ref_count}{\text{Count}_{\text{ref}}})",
    r"\min(\slot{count}, \slot{ref_count})",
    r"\slot{count_match}",
)
OVERLAP = formula(r"\term{overlap}{\text{Overlap}}", rf"\sum {_MATCH}", r"\slot{overlap}")
MATCHING, SUMMING = line(ngram_overlap, "count_match = "), line(ngram_overlap, "overlap = ")

Copies = Sequence[list[Node]]
"""The words of each occurrence of a unit in one sentence."""


@dataclass(frozen=True)
class Units:
    """What a variant counts, and how that is drawn."""

    name: str
    words: Callable[[Sentence, int], list[Node]]
    """The words of a sentence's unit at this position."""
    draw: Callable[[Wires, Copies, Copies], list[Node]]
    """The lines for a unit's copies in the reference and in the candidate."""
    written: Callable[[Sequence[str]], str]
    layout: str = ""
    """A class for the two sentences."""
    are_single_words: bool = False


def join_partners(wires: Wires, ours: Copies, theirs: Copies) -> list[Node]:
    return [wires.join(*partners, "matched") for partners in zip(ours, theirs, strict=False)]


def tell_overlaps(story: Story, result: SentenceRouge, table: ClipTable, units: Units) -> None:
    """A chapter for each reference: its units one by one, and then the measures."""
    is_alone = len(result.comparisons) == 1
    for text, reference in enumerate(parts.reference_sentences(result.tokens[1:]), 1):
        candidate, sheet = Sentence(t("scene.candidate"), result.tokens[0]), parts.columns()
        wires = parts.wired_sentences(reference, candidate, kind=units.layout)
        story.chapter(t("rouge.overlap") if is_alone else reference.label, wires.scroller, sheet)
        rows, matches = _tell_rows(story, table, text, units, (reference, candidate), wires)

        comparison = result.comparisons[text - 1]
        overlap = cell(comparison.overlap)
        total = row(words_cell(t("scene.total")), cell(comparison.reference_size), None, overlap)
        caption = t("rouge.sum", overlap=comparison.overlap, size=comparison.reference_size)
        step = story.step(caption, *["overlap"] * (text - 1 == result.best_reference)).ask(t("rouge.ask_sum"))
        step.fill(total).work(OVERLAP, "overlap", overlap=comparison.overlap).runs(SUMMING)
        words = _distinct(
            [
                units.words(sentence, at)
                for entry in table.rows_of(text)
                for sentence, side in ((reference, text), (candidate, 0))
                for at in entry.positions[side][: entry.count_clip]
            ]
        )
        step.terms(count_match=matches, overlap=[overlap, words]).mark("matched", words)

        sides = el("span.teal", t("rouge.in_reference")), el("span.violet", t("rouge.in_candidate"))
        counts = parts.table([units.name, *sides, t("rouge.overlap")], rows, total)
        if is_alone:
            story.chapter("R, P, F")
        measures = tell_measures(story, result, comparison)
        step.then.hide(counts).show(measures)
        sheet.add(counts, measures)


def _tell_rows(
    story: Story, table: ClipTable, text: int, units: Units, sentences: tuple[Sentence, Sentence], wires: Wires
) -> tuple[list[Node], list[Node]]:
    """The table's rows, and the last cell of each."""
    entries, rows, matches = table.rows_of(text), [], []
    stride = 1 if len(entries) <= MOST_SINGLE_STEPS else max(10, len(entries) // 30)
    for index, entry in enumerate(entries):
        ours = [units.words(sentences[0], at) for at in entry.positions[text]]
        theirs = [units.words(sentences[1], at) for at in entry.positions[0]]
        wanted, offered, match = cell(len(ours)), cell(len(theirs)), cell(entry.count_clip, _state(entry, len(ours)))
        rows.append(row(words_cell(units.written(entry.ngram)), wanted, offered, match))
        matches.append(match)
        if stride == 1:
            step = _tell_row(story, entry, units, ours, theirs, is_first=not index)
            lines = units.draw(wires, ours[:MOST_SINGLE_STEPS], theirs[:MOST_SINGLE_STEPS])
            step.reveal(lines).flash("thick", lines).terms(ref_count=wanted, count=offered, count_match=[match, *lines])
        elif index % stride == 0:
            step = story.step(t("rouge.rows", first=index + 1, last=min(index + stride, len(entries))))
            step.work(MATCH, "count_match").runs(MATCHING)
        step.reveal(offered, match).focus(rows[-1])
        story.point(rows[-1], _distinct(ours), _distinct(theirs))
    return rows, matches


def _tell_row(story: Story, entry: ClipRow, units: Units, ours: Copies, theirs: Copies, is_first: bool) -> Step:
    ngram, wanted, offered, overlap = units.written(entry.ngram), len(ours), len(theirs), entry.count_clip
    caption = t(f"rouge.row_{_state(entry, wanted)}", ngram=ngram, wanted=wanted, offered=offered, overlap=overlap)
    step = story.step(f"{t('rouge.why_rows')} {caption}" if is_first else caption).ask(t("rouge.ask_row", ngram=ngram))
    step.work(MATCH, "count_match", count=offered, ref_count=wanted, count_match=overlap).runs(MATCHING)
    step.focus(words := _distinct(ours)).terms(ref_count=words, count=_distinct(theirs))
    # Longer units share words, so a word keeps its colour only while its row is the subject.
    colour = step.mark if units.are_single_words else step.flash
    colour("matched", _distinct([*ours[:overlap], *theirs[:overlap]]))
    return colour(parts.verdict(0, offered), _distinct(ours[overlap:]))


def _state(entry: ClipRow, wanted: int) -> str:
    return parts.verdict(entry.count_clip == wanted, entry.count)


def _distinct(copies: Copies) -> list[Node]:
    return list(dict.fromkeys(chain.from_iterable(copies)))
