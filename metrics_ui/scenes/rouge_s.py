"""Skip-bigrams: how they are made, and their overlap."""

from collections.abc import Sequence

from metrics_core.scoring.overlaps import skip_positions
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.parts import Sentence
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_references
from metrics_ui.scenes.rouge_n import tell_overlaps

ELEMENTS_A_PAIR = 6


def rouge_s_scene(result: SentenceRouge) -> Scene:
    make_room(elements=ELEMENTS_A_PAIR * int(sum(found.reference_size for found in result.comparisons)))
    story, table = Story(), result.table()
    max_skip, with_unigrams = result.settings.max_skip, result.metric == "rougeSU"

    def locate(sentence: Sentence, units: Sequence[int]) -> list[Node]:
        positions = skip_positions(len(sentence.words), max_skip, with_unigrams)[:, list(units)]
        return [sentence.words[at] for at in sorted(set(positions.ravel().tolist()))]

    tokens = result.tokens[1]
    sentence = Sentence(parts.reference_label(0, len(result.comparisons)), tokens)
    chips = [el("span.token", " … ".join(unit)) for unit in table.ngrams[1]]
    story.chapter(t("rouge-s.pairs"), parts.sentences(sentence), parts.scroller("div.tokens", chips))
    positions = skip_positions(len(tokens), max_skip, with_unigrams).T.tolist()
    for first, word in enumerate(tokens[:-1]):
        units = [unit for unit, (i, j) in enumerate(positions) if i == first != j]
        key = "rouge-s.any_gap" if max_skip is None else "rouge-s.limited_gap"
        step = story.step(t(key, word=word, count=len(units), gap=max_skip)).fill([chips[unit] for unit in units])
        step.focus(sentence.words[first]).flash("used", locate(sentence, units)[1:])
    if with_unigrams:
        story.step(t("rouge-s.unigrams", count=len(tokens))).fill(chips[len(chips) - len(tokens) :])
    story.step(t("rouge-s.total", count=len(chips), other=len(table.ngrams[0])))

    tell_overlaps(story, result, table, t("rouge-s.unit"), locate)
    tell_references(story, result)
    return story.scene(rouge_answer(result))
