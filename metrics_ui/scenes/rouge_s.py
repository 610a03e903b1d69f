"""Skip-bigrams as arcs between words: how they are made, and which of them both sentences have."""

from collections.abc import Sequence
from functools import cache

from metrics_core.metrics.rouge_s import skip_bigrams, skip_units
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.parts import Sentence, equation
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.wires import Wires
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_references
from metrics_ui.scenes.rouge_overlaps import TINTS, Copies, Units, join_partners, tell_overlaps

ELEMENTS_A_PAIR = 6
MOST_ARCS = 200

_OWN, _PAIRS, _M = r"\term{own}{\text{Pairs}_i}", r"\term{pairs}{\text{Pairs}}", r"\term{length}{m}"
_LATER, _LATER_FILLED = _M + r" - \term{i}{i}", r"\slot{length} - \slot{i}"
ANY_GAP = formula(_OWN, _LATER, _LATER_FILLED, r"\slot{own}")
LIMITED_GAP = formula(
    _OWN, rf"\min({_LATER}, \text{{gap}} + 1)", rf"\min({_LATER_FILLED}, \slot{{gap}} + 1)", r"\slot{own}"
)
ALL_PAIRS = formula(
    _PAIRS, rf"\frac{{{_M}({_M} - 1)}}{{2}}", r"\frac{\slot{length} \cdot \slot{others}}{2}", r"\slot{pairs}"
)
NEAR_PAIRS = formula(_PAIRS, rf"\sum_i {_OWN}", r"\slot{pairs}")
WITH_WORDS = formula(
    r"\term{units}{\text{Units}}", f"{_PAIRS} + {_M}", r"\slot{pairs} + \slot{length}", r"\slot{units}"
)
PAIRING, PAIRED = line(skip_bigrams, "pairs.append"), line(skip_bigrams, "return")
ADDING_WORDS, ALL_UNITS = line(skip_units, "unigrams = "), line(skip_units, "return")


def rouge_s_scene(result: SentenceRouge) -> Scene:
    make_room(elements=ELEMENTS_A_PAIR * int(sum(found.reference_size for found in result.comparisons)))
    story = Story(violet=TINTS["violet"], teal=TINTS["teal"] + " length", rose="i")

    @cache
    def positions(length: int) -> list[tuple[int, int]]:
        return skip_units(length, result.settings.max_skip, result.metric == "rougeSU")

    def words(sentence: Sentence, at: int) -> list[Node]:
        return [sentence.words[word] for word in dict.fromkeys(positions(len(sentence.words))[at])]

    _tell_pairs(story, result)
    tell_overlaps(story, result, result.table(), Units(t("rouge-s.unit"), words, _arcs, _written, "skip-arcs"))
    tell_references(story, result)
    return story.scene(rouge_answer(result))


def _written(unit: Sequence[str]) -> str:
    return " → ".join(unit)


def _arcs(wires: Wires, ours: Copies, theirs: Copies) -> list[Node]:
    """A pair is an arc over each sentence that has it. A single word is a line between the two."""
    if len(ours[0]) == 1:
        return join_partners(wires, ours, theirs)
    shared = min(len(ours), len(theirs))
    found = [wires.join(first, second, "arrow.matched") for first, second in (*ours[:shared], *theirs[:shared])]
    return found + [wires.join(first, second, "arrow.unmatched.skip-missed") for first, second in ours[shared:]]


def _tell_pairs(story: Story, result: SentenceRouge) -> None:
    tokens, gap, with_words = result.tokens[1], result.settings.max_skip, result.metric == "rougeSU"
    m, pairs = len(tokens), skip_bigrams(len(tokens), gap)
    sentence, triangle = Sentence(parts.reference_label(0, len(result.comparisons)), tokens), el("div.skip-triangle")
    wires, words, chips = parts.wired_sentences(sentence, kind="skip-arcs"), sentence.words, []
    size = len(pairs) + m * with_words
    total = equation(t("rouge-s.units" if with_words else "rouge-s.pair_count"), size)
    story.chapter(t("rouge-s.pairs"), wires.scroller, parts.scroller("div", triangle), total)
    for first, word in enumerate(tokens[:-1]):
        later = [j for i, j in pairs if i == first]
        own = [el("span.token", _written((word, tokens[j]))) for j in later]
        arcs = [wires.join(words[first], words[j], "arrow") for j in later if len(pairs) <= MOST_ARCS]
        triangle.add(count := el("b", len(own)), el("span.tokens", own))
        chips += own
        caption = t("rouge-s.any_gap" if gap is None else "rouge-s.limited_gap", word=word, count=len(own), gap=gap)
        step = story.step(caption if first else f"{t('rouge-s.why_pairs')} {caption}").runs(PAIRING)
        step.ask(t("rouge-s.ask_own", word=word), answer=len(own)).reveal(count, own, arcs).focus(words[first])
        step.flash("used", own).terms(i=words[first], own=[count, own, arcs]).then.mark("faint", arcs)
        numbers = {"length": m, "i": first + 1, "own": len(own)} | ({} if gap is None else {"gap": gap})
        step.work(ANY_GAP if gap is None else LIMITED_GAP, "own", **numbers)
    if with_words:
        singles = [el("span.token", word) for word in tokens]
        triangle.add(count := el("b", m), el("span.tokens", singles))
        step = story.step(t("rouge-s.unigrams", count=m)).ask(t("rouge-s.ask_words"), answer=m).runs(ADDING_WORDS)
        step.reveal(count, singles).work(WITH_WORDS, "length", pairs=len(pairs), length=m)
        step.terms(pairs=chips, length=singles)

    step = story.step(t("rouge-s.total", count=size, other=result.comparisons[0].candidate_size))
    step.fill(total).ask(t("rouge-s.ask_total")).terms(length=words, pairs=chips, units=total)
    if with_words:
        step.work(WITH_WORDS, "units", pairs=len(pairs), length=m, units=size).runs(ALL_UNITS)
    elif gap is None:
        step.work(ALL_PAIRS, "pairs", length=m, others=max(m - 1, 0), pairs=size).runs(PAIRED)
    else:
        step.work(NEAR_PAIRS, "pairs", pairs=size).runs(PAIRED)
