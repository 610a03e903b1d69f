"""king − man + woman, as arrows and as a ranking."""

import numpy as np

from metrics_core.embeddings.vectors import Ranking, WordVectors, flattened
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import Plane
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.parts import row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_ANSWERS = 6


def _ranked(title: str, ranking: Ranking) -> tuple[Node, list[Node]]:
    rows = [row(words_cell(word), number(cosine, 3)) for word, cosine in ranking]
    return parts.table([title, "cos"], rows), rows


def analogy_scene(table: WordVectors, start: str, minus: str, plus: str) -> Scene:
    story = Story()
    everyone, others = (table.analogy(start, minus, plus, MOST_ANSWERS, exclude) for exclude in (False, True))
    winner, cosine = (others or everyone)[0]
    words = [start, minus, plus, winner]
    vectors = np.array([table.unit(word) for word in words])
    points, [target] = flattened(vectors, (vectors[0] - vectors[1] + vectors[2])[None])
    plane = Plane(np.vstack([points, target]), t("analogies.plane"))
    *dots, landing = plane.dots(np.vstack([points, target]), [*words, "?"])
    arrows = [plane.arrow(points[1], points[2]), plane.arrow(points[0], target)]
    (with_inputs, all_rows), (without, rows) = (
        _ranked(t("analogies.everyone"), everyone),
        _ranked(t("analogies.others"), others),
    )
    story.panel(parts.columns(plane.node.add(arrows, dots, landing), with_inputs, without))

    names = {"start": start, "minus": minus, "plus": plus}
    story.chapter(t("analogies.arrows"))
    story.step(t("analogies.points", dimensions=vectors.shape[1])).focus(dots[:3])
    story.step(t("analogies.difference", minus=minus, plus=plus)).fill(arrows[0])
    story.step(t("analogies.added", **names)).fill(arrows[1], landing)
    story.chapter(t("analogies.answers"))
    is_input = table.row_of(everyone[0][0]) in map(table.row_of, names.values())
    step = story.step(
        t("analogies.input_wins" if is_input else "analogies.wins_outright", word=everyone[0][0], cosine=everyone[0][1])
    )
    step.reveal(with_inputs).focus(all_rows[0])
    story.step(t("analogies.excluded", word=winner, cosine=cosine)).reveal(without, dots[3]).mark(
        "matched", rows[:1], dots[3]
    )
    return story.scene([(f"{start} − {minus} + {plus} ≈", winner)])
