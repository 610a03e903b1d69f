"""Every score of one or two candidates, side by side, with lines to the words that it sees."""

import math
from collections.abc import Mapping, Sequence

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import SentenceResult, merit, title_of
from metrics_core.scoring.meteor import SentenceMeteor
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import SUMMING, pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.wires import Wires
from metrics_ui.scenes.scores import work_score
from metrics_ui.scenes.shared_words import MOST_WIRED_TOKENS, join_matches

TINTS = {"A": "violet", "B": "rose"}
SHARED = {
    letter: formula(
        rf"\term{{{letter}}}{{p_1({letter})}}", r"\frac{\slot{matches}}{\slot{tokens}}" + rf" = \slot{{{letter}}}"
    )
    for letter in TINTS
}


def blind_spots_scene(
    bleu: Sequence[SentenceBleu], scores: Mapping[str, Sequence[SentenceResult]], point: str
) -> Scene:
    """`scores` has a result for each candidate under each title; `point` names the example, or is `own`."""
    story, sheet, rows = Story(violet="A", rose="B"), el("div"), []
    candidates, references = pair_sentences(bleu)
    wires, letters = parts.wired_sentences(candidates[0], *references, *candidates[1:]), "AB"[: len(bleu)]
    names = [
        el(f"span.token.contender.{TINTS[letter]}", text.label)
        for letter, text in zip(letters, candidates, strict=True)
    ]
    story.chapter(t("blind-spots.reader"), wires.scroller, sheet)
    step = story.step(t(f"blind-spots.{point}")).runs(SUMMING)
    for letter, candidate, counted in zip(letters, candidates, bleu, strict=True):
        table, p1 = counted.table(1), counted.precisions[0]
        for word, found in zip(candidate.words, table.matched[0], strict=True):
            step.mark("matched" if found else "unmatched", word)
        joined = join_matches(wires, table, [candidate, *references])
        step.only(joined).terms(matches=joined, tokens=candidate.words)
        step.work(SHARED[letter], matches=p1.numerator, tokens=p1.denominator, **{letter: number(float(p1), 3)})

    story.chapter(t("blind-spots.metrics"))
    for title, results in scores.items():
        a, b = results[0].score, results[-1].score
        verdict = "alone" if len(results) == 1 else "level" if math.isclose(a, b) else "prefers"
        sees = t(f"blind-spots.sees_{results[0].metric.rstrip('+')}")
        metric = results[0].metric
        better, worse = (a, b) if merit(metric, a - b) > 0 else (b, a)
        values = {"letter": "A" if better == a else "B", "high": number(better, 3), "low": number(worse, 3)}
        step, cells = story.step(t(f"blind-spots.{verdict}", metric=title_of(metric), sees=sees, **values)), []
        for letter, candidate, result, counted in zip(letters, candidates, results, bleu, strict=True):
            figure, bar = el("span", number(result.score, 3)), parts.bar(result.score / max(a, b, 1), TINTS[letter])
            seen = _join_seen(wires, result, counted, [candidate, *references])
            work_score(step.reveal(figure, bar, seen).only(seen).terms(**{letter: figure}), result, letter)
            step.terms(R=[text.words for text in references], P=candidate.words)
            cells += [cell(figure), cell(bar, "score-bar")]
        rows.append(row(words_cell(title), *cells))
        step.focus(rows[-1])
        if len(results) > 1:
            best = [name for name, score in zip(names, (a, b), strict=True) if math.isclose(score, better)]
            step.ask(t("blind-spots.ask", metric=title_of(metric)), among=names).focus(best)
    remedies = [results for results in scores.values() if results[0].metric in ("meteor", "bertscore")]
    if remedies and point != "own":  # In an example, we know that A is the bad one.
        fooled = [title_of(a.metric) for a, b in remedies if a.score >= b.score]
        story.step(t("blind-spots.still_fooled", metrics=", ".join(fooled)) if fooled else t("blind-spots.not_fooled"))
    sheet.add(parts.table(["", *(part for name in names for part in (name, ""))], rows))
    return story.scene(
        [(f"BLEU {letter}", number(result.score, 3)) for letter, result in zip(letters, bleu, strict=True)]
    )


def _join_seen(wires: Wires, result: SentenceResult, bleu: SentenceBleu, sentences: Sequence[Sentence]) -> list[Node]:
    """A line for each unit that the metric matches, where its units are runs of the words on show."""
    if isinstance(result, SentenceBleu):
        longest = max((order.n for order in result.orders if order.counted.numerator), default=1)
        return join_matches(wires, result.table(longest), sentences)
    if isinstance(result, SentenceMeteor) and result.tokens == bleu.tokens:
        own, theirs = sentences[0].words, sentences[1 + result.best_reference].words
        return [wires.join(own[i], theirs[j], "matched") for i, j in result.pairs if len(own) <= MOST_WIRED_TOKENS]
    if not isinstance(result, SentenceRouge) or result.tokens != bleu.tokens or result.metric == "rougeS":
        return []
    if result.metric != "rougeL":
        return join_matches(wires, result.table(), sentences)
    own, theirs = sentences[0].words, sentences[1 + result.best_reference].words
    matches = result.lcs().matches if len(own) <= MOST_WIRED_TOKENS else []
    return [wires.join(own[j - 1], theirs[i - 1], "matched") for i, j in matches]
