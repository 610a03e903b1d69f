"""The sentence split, and for each sentence of the reference the union of its LCSs building up."""

from collections.abc import Sequence
from itertools import compress

from metrics_core.metrics.rouge_lsum import hits, union_lcs
from metrics_core.scoring.lcs import Summary, Union
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import phrase, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el, flat
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.rouge_measures import Symbols, rouge_answer, tell_measures, tell_references

MOST_PAIR_STEPS = 80

_UNION = r"\term{united}{U_i}"
PLAN = formula(_UNION, r"\bigcup_j \text{LCS}(\term{X}{r_i}, \term{Y}{c_j})")
GROWING = formula(r"\term{size}{|U_i|}", r"\slot{before} + \slot{new} = \slot{size}")
OVERLAP = formula(
    r"\term{overlap}{\text{Overlap}}",
    rf"\sum_i \term{{hit}}{{\text{{hits}}}}({_UNION})",
    r"\slot{before} + \slot{hit}",
    r"\slot{overlap}",
)
SYMBOLS = Symbols(reference_size="m", candidate_size="n")
EACH_SENTENCE, UNITING, SCORING = line(union_lcs, "for Y in"), line(union_lcs, "= True"), line(hits, "if united")


class WholeSummaries:
    """The two summaries, each as a row of boxed sentences."""

    def __init__(self, summary: Summary, label: str) -> None:
        self.ours = _named("r", [union.words for union in summary.reference])
        self.theirs = _named("c", summary.candidate)
        rows = _boxed(label, self.ours), _boxed(t("scene.candidate"), self.theirs)
        self.wires = parts.wired_rows(rows)
        self.reference_words = flat(sentence.words for sentence in self.ours)
        self.candidate_words = flat(sentence.words for sentence in self.theirs)


def _named(letter: str, sentences: Sequence[Tokens]) -> list[Sentence]:
    return [Sentence(subscript(letter, number), words) for number, words in enumerate(sentences, 1)]


def _boxed(label: str, sentences: list[Sentence]) -> Node:
    boxes = [el("span.lsum-sentence", el("span.label", sentence.label), sentence.words) for sentence in sentences]
    return el("div.sentence", el("span.label", label), el("span.tokens", boxes, dir="auto"))


def rouge_lsum_scene(result: SentenceRouge, reference: int) -> Scene:
    story, summary = Story(violet="Y candidate_size", teal="X reference_size"), result.summary(reference)
    label = parts.reference_label(reference, len(result.comparisons))
    counts = {"references": len(summary.reference), "candidates": len(summary.candidate)}
    whole = WholeSummaries(summary, label)
    story.chapter(t("rouge-lsum.sentences"), whole.wires.scroller)
    step = story.step(t(f"rouge-lsum.split_{result.settings.sentence_split}", **counts)).work(PLAN).runs(EACH_SENTENCE)
    step.terms(X=whole.reference_words, Y=whole.candidate_words)

    story.chapter(t("rouge-lsum.union"))
    overlap, in_pairs = 0, _is_told_in_pairs(summary)
    for union, in_whole in zip(summary.reference, whole.ours, strict=True):
        sentence = Sentence(in_whole.label, union.words) if in_pairs else in_whole
        if in_pairs:
            _tell_pairs(story, union, sentence, _named("c", summary.candidate))
        step = _tell_hits(story, union, sentence, overlap)
        overlap += sum(union.hit)

    whole = WholeSummaries(summary, label)
    story.chapter("R, P, F", whole.wires.scroller, sheet := parts.columns())
    scored = _draw_hits(step.then, summary, whole)
    counted = {"overlap": scored, "reference_size": whole.reference_words, "candidate_size": whole.candidate_words}
    sheet.add(tell_measures(story, result, result.comparisons[reference], SYMBOLS, counted))
    tell_references(story, result)
    return story.scene(rouge_answer(result, reference))


def _is_told_in_pairs(summary: Summary) -> bool:
    return len(summary.reference) * len(summary.candidate) <= MOST_PAIR_STEPS


def _tell_pairs(story: Story, union: Union, sentence: Sentence, partners: list[Sentence]) -> None:
    """Two partners stand above and below the sentence, so that no line crosses one. More take turns below it."""
    take_turns, rows, united = len(partners) > 2, list[Node](), set[int]()
    wires = parts.wired_sentences(
        *([partners[0], sentence, partners[1]] if len(partners) == 2 else [sentence, *partners])
    )
    story.panel(wires.scroller, sheet := parts.columns())
    for partner, lcs in zip(partners, union.pairs, strict=True):
        pairs = [(sentence.words[i - 1], partner.words[j - 1]) for i, j in lcs.matches]
        before = len(united)
        united |= {i for i, _ in lcs.matches}
        new, names = len(united) - before, {"reference": sentence.label, "candidate": partner.label}
        key = "rouge-lsum.pair_none" if not pairs else "rouge-lsum.pair" if rows else "rouge-lsum.pair_first"
        step = story.step(t(key, **names, words=phrase(lcs.subsequence), new=new, size=len(united)))
        cells = [cell(phrase(lcs.subsequence, 8) or "–", "text"), cell(new), cell(len(united))]
        rows.append(row(words_cell(partner.label), *cells))
        lines = [wires.join(*pair, "matched") for pair in pairs[:MOST_SINGLE_STEPS]]
        step.reveal(cells, lines).focus(rows[-1]).mark("matched", pairs).ask(t("rouge-lsum.ask_union", **names))
        step.work(PLAN, "united").work(GROWING, "size", before=before, new=new, size=len(united)).runs(UNITING)
        step.terms(X=sentence.words, Y=partner.words, united=[sentence.words[i - 1] for i in sorted(united)])
        step.terms(new=cells[1], size=cells[2]).flash("thick", lines)
        if take_turns:
            step.only(partner.node, lines)
    title = t("rouge-lsum.union_of", reference=sentence.label)
    sheet.add(parts.table(["", "LCS", t("rouge-lsum.new"), t("rouge-lsum.size")], rows, title=title))


def _tell_hits(story: Story, union: Union, sentence: Sentence, before: int) -> Step:
    united, hit = union.united, union.hit
    numbers = {"united": sum(united), "hits": sum(hit), "length": len(hit)}
    step = story.step(
        t("rouge-lsum.united" if united == hit else "rouge-lsum.capped", reference=sentence.label, **numbers)
    )
    step.work(OVERLAP, "hit", before=before, hit=sum(hit), overlap=before + sum(hit)).runs(SCORING)
    step.terms(united=compress(sentence.words, united), hit=compress(sentence.words, hit))
    _colour(step, union, sentence)
    return step.focus(compress(sentence.words, hit))


def _colour(step: Step, union: Union, sentence: Sentence) -> None:
    for word, scores, found in zip(sentence.words, union.hit, union.united, strict=True):
        step.mark(parts.verdict(scores, found), word)


def _draw_hits(step: Step, summary: Summary, whole: WholeSummaries) -> list[Node]:
    """Colours every word of the reference, and joins each that scores to a partner from its LCSs."""
    partners: dict[Node, Node] = {}
    for union, sentence in zip(summary.reference, whole.ours, strict=True):
        _colour(step, union, sentence)
        for lcs, other in zip(union.pairs, whole.theirs, strict=True) if _is_told_in_pairs(summary) else ():
            for i, j in lcs.matches:
                if union.hit[i - 1]:
                    partners.setdefault(sentence.words[i - 1], other.words[j - 1])
    if len(partners) <= MOST_SINGLE_STEPS:
        step.show(whole.wires.join(*pair, "matched") for pair in partners.items())
    step.mark("matched", partners.values())
    return list(compress(whole.reference_words, (hit for union in summary.reference for hit in union.hit)))
