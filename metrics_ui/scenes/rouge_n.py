"""A line from each n-gram of the reference to its partner, and the same overlap beside BLEU's."""

from itertools import compress

from metrics_core.metrics.clipping import clipped_matches
from metrics_core.scoring.clip_table import ClipTable
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import phrase, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import equation
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import DIVIDING, Symbols, rouge_answer, tell_references
from metrics_ui.scenes.rouge_overlaps import TINTS, Units, join_partners, tell_overlaps

BLEU_PRECISION = formula(
    r"\term{p}{p_n}",
    r"\frac{\term{matches}{\text{Matches}}}{\term{candidate_size}{\text{Candidate}}}",
    r"\frac{\slot{matches}}{\slot{candidate_size}}",
    r"\slot{p}",
)
CLIPPING = line(clipped_matches, "matches = ")


def rouge_n_scene(result: SentenceRouge) -> Scene:
    story, table = Story(**TINTS), result.table()
    n = table.n
    ngrams = Units(
        f"{n}-gram", lambda text, at: text.words[at : at + n], join_partners, phrase, are_single_words=n == 1
    )
    tell_overlaps(story, result, table, ngrams)
    tell_references(story, result)
    _tell_beside_bleu(story, result, table)
    return story.scene(rouge_answer(result))


def _tell_beside_bleu(story: Story, result: SentenceRouge, table: ClipTable) -> None:
    text = 1 + result.best_reference
    recall, precision = result.comparisons[text - 1].recall_ratio, table.precision
    ours, theirs = _chips(table, text), _chips(table, 0)
    R = equation(f"ROUGE-{table.n} R", recall, float(recall))
    p = equation(f"BLEU {subscript('p', table.n)}", precision, float(precision))
    label = parts.reference_label(text - 1, len(result.comparisons))
    rouge, bleu = _box(t("rouge-n.over_reference", label=label), ours, R), _box(t("rouge-n.over_candidate"), theirs, p)
    story.chapter(t("rouge-n.beside_bleu"), parts.columns(rouge, bleu), parts.legend("matched", "unmatched"))

    step = story.step(t("rouge-n.rouge_divides", overlap=recall.numerator, size=recall.denominator)).focus(rouge)
    numbers = {"overlap": recall.numerator, "reference_size": recall.denominator, "R": float(recall)}
    step.work(Symbols().share("R", "reference_size", is_weighted=False), "R", **numbers).runs(DIVIDING["R"])
    step.terms(R=R, reference_size=ours, overlap=compress(ours, table.matched[text]))

    key = "rouge-n.bleu_divides" if precision.numerator == recall.numerator else "rouge-n.bleu_divides_more"
    step = story.step(t(key, overlap=precision.numerator, size=precision.denominator)).ask(t("rouge-n.ask_bleu"))
    numbers = {"matches": precision.numerator, "candidate_size": precision.denominator, "p": float(precision)}
    step.reveal(p).focus(bleu).work(BLEU_PRECISION, "p", **numbers).runs(CLIPPING)
    step.terms(p=p, candidate_size=theirs, matches=compress(theirs, table.matched[0]))


def _chips(table: ClipTable, text: int) -> list[Node]:
    grams = zip(table.ngrams[text], table.matched[text], strict=True)
    return [el(f"span.token.{parts.verdict(found, 0)}", " ".join(gram)) for gram, found in grams]


def _box(title: str, chips: list[Node], result: Node) -> Node:
    return el("div.box", el("div.label", title), parts.scroller("div.tokens", chips), result)
