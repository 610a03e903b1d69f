"""Every score of one or two candidates, side by side."""

import math
from collections.abc import Mapping, Sequence

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import SentenceResult
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


def blind_spots_scene(
    bleu: Sequence[SentenceBleu], scores: Mapping[str, Sequence[SentenceResult]], point: str
) -> Scene:
    """`scores` has a result for each candidate under each title; `point` says what a reader would see."""
    story = Story()
    candidates, references = pair_sentences(bleu)
    rows = {}
    for title, results in scores.items():
        cells = [
            part for found in results for part in (cell(number(found.score, 3)), cell(parts.bar(found.score), "wide"))
        ]
        rows[title] = row(words_cell(title), *cells)
    head = ["", *(part for candidate in candidates for part in (candidate.label, ""))]
    story.chapter(t("blind-spots.reader"), parts.sentences(*references, *candidates), parts.table(head, rows.values()))
    step = story.step(point)
    for candidate, result in zip(candidates, bleu, strict=True):
        for word, found in zip(candidate.words, result.table(1).matched[0], strict=True):
            step.mark("matched" if found else "unmatched", word)

    story.chapter(t("blind-spots.metrics"))
    for title, results in scores.items():
        a, b = results[0].score, results[-1].score
        verdict = "alone" if len(results) == 1 else "level" if math.isclose(a, b) else "prefers"
        sees = t(f"blind-spots.sees_{results[0].metric.rstrip('+')}")
        values = {"letter": "A" if a > b else "B", "high": number(max(a, b), 3), "low": number(min(a, b), 3)}
        story.step(t(f"blind-spots.{verdict}", metric=title, sees=sees, **values)).focus(rows[title])
    return story.scene(
        [(f"BLEU {letter}", number(result.score, 3)) for letter, result in zip("AB", bleu, strict=False)]
    )
