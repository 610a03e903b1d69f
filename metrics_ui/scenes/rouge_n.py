"""The overlap from the reference's side, and the same overlap beside BLEU's."""

from collections.abc import Callable, Sequence

from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import phrase, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_measures, tell_references

Locate = Callable[[Sentence, Sequence[int]], list[Node]]
"""The words of a sentence that make up the units at these positions."""


def rouge_n_scene(result: SentenceRouge) -> Scene:
    story, table = Story(), result.table()
    tell_overlaps(story, result, table, f"{table.n}-gram", lambda sentence, starts: sentence.spans(starts, table.n))
    tell_references(story, result)
    _tell_beside_bleu(story, result, table)
    return story.scene(rouge_answer(result))


def tell_overlaps(story: Story, result: SentenceRouge, table: ClipTable, unit: str, locate: Locate) -> None:
    """A chapter for each reference: its units one by one, and then the measures."""
    for text, reference in enumerate(parts.reference_sentences(result.tokens[1:]), 1):
        candidate, sheet = Sentence(t("scene.candidate"), result.tokens[0]), parts.columns()
        story.chapter(reference.label, parts.sentences(reference, candidate), sheet)
        entries, rows = table.rows_of(text), []
        stride = 1 if len(entries) <= MOST_SINGLE_STEPS else max(10, len(entries) // 30)
        for index, entry in enumerate(entries):
            wanted, offered, overlap = len(entry.positions[text]), entry.count, entry.count_clip
            state = "unmatched" if not overlap else "clipped" if overlap < wanted else "matched"
            worked_out = [cell(offered), cell(overlap, state)]
            rows.append(row(words_cell(entry.ngram), wanted, *worked_out))
            ours, theirs = locate(reference, entry.positions[text]), locate(candidate, entry.positions[0])
            if stride == 1:
                values = {"ngram": phrase(entry.ngram), "wanted": wanted, "offered": offered, "overlap": overlap}
                step = story.step(t(f"rouge.row_{state}", **values)).focus(ours, theirs)
                colour = step.mark if unit == "1-gram" else step.flash
                for start in entry.positions[text]:
                    colour(parts.verdict(table.matched[text][start], offered), locate(reference, [start]))
            elif index % stride == 0:
                step = story.step(t("rouge.rows", first=index + 1, last=min(index + stride, len(entries))))
            step.reveal(worked_out).focus(rows[-1])
            story.point(rows[-1], ours, theirs)

        comparison = result.comparisons[text - 1]
        total = row(words_cell(t("scene.total")), cell(comparison.reference_size), None, cell(comparison.overlap))
        story.step(
            t("rouge.sum", overlap=comparison.overlap, size=comparison.reference_size),
            *["overlap"] * (text - 1 == result.best_reference),
        ).fill(total)
        head = [unit, t("rouge.in_reference"), t("rouge.in_candidate"), t("rouge.overlap")]
        sheet.add(parts.table(head, rows, total), tell_measures(story, result, comparison))


def _tell_beside_bleu(story: Story, result: SentenceRouge, table: ClipTable) -> None:
    text = 1 + result.best_reference
    recall, precision = result.comparisons[text - 1].recall_ratio, table.precision

    def side(title: str, text: int, line: Node) -> Node:
        grams = zip(table.ngrams[text], table.matched[text], strict=True)
        chips = [el(f"span.token.{'matched' if found else 'unmatched'}", " ".join(gram)) for gram, found in grams]
        return el("div.box", el("div.label", title), parts.scroller("div.tokens", chips), line)

    label = parts.reference_label(text - 1, len(result.comparisons))
    rouge = side(t("rouge.over_reference", label=label), text, equation(f"ROUGE-{table.n} R", recall, float(recall)))
    bleu = side(t("rouge.over_candidate"), 0, equation(f"BLEU {subscript('p', table.n)}", precision, float(precision)))
    story.chapter(t("rouge.beside_bleu"), parts.columns(rouge, bleu), parts.legend("matched", "unmatched"))
    story.step(t("rouge.rouge_divides", overlap=recall.numerator, size=recall.denominator)).focus(rouge)
    key = "rouge.bleu_divides" if precision.numerator == recall.numerator else "rouge.bleu_divides_more"
    story.step(t(key, overlap=precision.numerator, size=precision.denominator)).fill(bleu)
