"""The sentence split, and the union of each reference sentence's LCSs."""

from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.parts import Sentence
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_measures, tell_references

MOST_PAIR_STEPS = 80


def rouge_lsum_scene(result: SentenceRouge, reference: int) -> Scene:
    story, summary = Story(), result.summary(reference)
    ours = [Sentence(f"{t('scene.reference')} r{n}", union.words) for n, union in enumerate(summary.reference, 1)]
    theirs = [Sentence(f"{t('scene.candidate')} c{n}", words) for n, words in enumerate(summary.candidate, 1)]
    sheet = parts.columns()
    legend = parts.legend("matched", "clipped", "unmatched")
    story.chapter(t("rouge-lsum.sentences"), legend, parts.sentences(*ours, *theirs), sheet)
    story.step(t(f"rouge-lsum.split_{result.settings.sentence_split}", references=len(ours), candidates=len(theirs)))

    story.chapter(t("rouge-lsum.union"))
    for sentence, union in zip(ours, summary.reference, strict=True):
        for partner, lcs in zip(theirs, union.pairs, strict=True) if len(ours) * len(theirs) <= MOST_PAIR_STEPS else ():
            words = [word for i, j in lcs.matches for word in (sentence.words[i - 1], partner.words[j - 1])]
            names = {"reference": sentence.label, "candidate": partner.label, "words": phrase(lcs.subsequence)}
            story.step(t("rouge-lsum.pair" if words else "rouge-lsum.pair_none", **names)).focus(words)
        united, hit = union.united, union.hit
        key = "rouge-lsum.united" if united == hit else "rouge-lsum.capped"
        step = story.step(t(key, reference=sentence.label, united=sum(united), hits=sum(hit), length=len(hit)))
        for word, scores, found in zip(sentence.words, hit, united, strict=True):
            step.mark(parts.verdict(scores, found), word)

    story.chapter("R, P, F")
    sheet.add(tell_measures(story, result, result.comparisons[reference]))
    tell_references(story, result)
    return story.scene(rouge_answer(result, reference))
