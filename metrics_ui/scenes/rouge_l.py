"""The LCS matrix filled in, the backtrace, the subsequence, and the measures."""

from itertools import pairwise

from metrics_core.metrics.rouge_l import Cell
from metrics_core.scoring.lcs import Lcs
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.matrix import MOST_CELL_STEPS, MOST_DRAWN_CELLS, Matrix, arrow
from metrics_ui.scenes.kit.parts import Sentence
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_measures, tell_references

WINDOW_ROWS, WINDOW_COLUMNS = 10, 12


def rouge_l_scene(result: SentenceRouge, reference: int) -> Scene:
    story, lcs = Story(), result.lcs(reference)
    label = parts.reference_label(reference, len(result.comparisons))
    if lcs.matrix.size > MOST_DRAWN_CELLS:
        _tell_windows(story, lcs)
    else:
        _tell_whole_matrix(story, lcs, label)

    rows, columns = Sentence(label, lcs.reference), Sentence(t("scene.candidate"), lcs.candidate)

    def words(cells: list[Cell]) -> list[Node]:
        return [word for i, j in cells for word in (rows.words[i - 1], columns.words[j - 1])]

    sheet = parts.columns()
    story.chapter(t("rouge-l.subsequence"), parts.sentences(rows, columns), sheet)
    key = "rouge-l.found" if lcs.length else "rouge-l.found_none"
    story.step(t(key, words=phrase(lcs.subsequence), length=lcs.length), "subsequence", "lcs").flash(
        "matched", words(lcs.matches)
    )
    for cells in lcs.alternatives(3):
        caption = t("rouge-l.alternative", words=phrase([lcs.reference[i - 1] for i, _ in cells]), length=lcs.length)
        story.step(caption).flash("matched", words(cells))
    story.chapter("R, P, F")
    lengths = {"length": lcs.length, "m": len(rows.words), "n": len(columns.words)}
    story.step(t("rouge-l.lengths", **lengths)).mark("matched", words(lcs.matches))
    sheet.add(tell_measures(story, result, result.comparisons[reference]))
    tell_references(story, result)
    return story.scene([("LCS", str(int(result.final.overlap))), *rouge_answer(result)])


def _tell_whole_matrix(story: Story, lcs: Lcs, label: str) -> None:
    values, reference, candidate = lcs.matrix.tolist(), lcs.reference, lcs.candidate
    matrix = Matrix(reference, candidate, lambda i, j: values[i][j])
    cells = matrix.cells
    story.chapter(t("rouge-l.matrix"), matrix.node)
    story.step(t("rouge-l.start", label=label)).focus(node for (i, j), node in cells.items() if not i * j)
    for i in matrix.rows[1:]:
        if len(reference) * len(candidate) > MOST_CELL_STEPS:
            step = story.step(
                t("rouge-l.row", i=i, word=reference[i - 1], value=values[i][-1]),
                *(f"L[{i},{j}]" for j in matrix.columns),
            )
            step.reveal(cells[i, j] for j in matrix.columns[1:]).focus(matrix.lines[i])
            step.ask(t("rouge-l.ask", i=i, j=len(candidate)))
            continue
        for j in matrix.columns[1:]:
            equal = reference[i - 1] == candidate[j - 1]
            words = {"row": reference[i - 1], "column": candidate[j - 1], "i": i, "j": j, "value": values[i][j]}
            near = {"diagonal": values[i - 1][j - 1], "above": values[i - 1][j], "left": values[i][j - 1]}
            step = story.step(t("rouge-l.equal" if equal else "rouge-l.different", **words, **near), f"L[{i},{j}]")
            step.fill(cells[i, j]).flash("used", matrix.sources(i, j, equal)).ask(t("rouge-l.ask", i=i, j=j))

    story.chapter(t("rouge-l.backtrace"))
    story.step(t("rouge-l.corner" if lcs.length else "rouge-l.found_none", length=lcs.length)).focus(cells[lcs.path[0]])
    for (i, j), before in pairwise(lcs.path):
        direction = arrow((i, j), before)
        tie = direction == "from-above" and values[i - 1][j] == values[i][j - 1]
        step = story.step(t("rouge-l.tie" if tie else f"rouge-l.{direction}", i=i, j=j, word=reference[i - 1]))
        step.mark(direction, cells[i, j]).focus(cells[i, j]).flash("used", cells[before])
        if direction == "from-diagonal":
            step.mark("matched", cells[i, j], matrix.heads(i, j))


def _tell_windows(story: Story, lcs: Lcs) -> None:
    """A matrix too large to draw is shown a few rows at a time, where the backtrace crosses them."""
    reference, candidate, matches = lcs.reference, lcs.candidate, set(lcs.matches)
    crossing = dict(lcs.path)
    story.chapter(t("rouge-l.matrix"))
    for top in range(1, len(reference) + 1, WINDOW_ROWS):
        rows = range(top - 1, min(top + WINDOW_ROWS, len(reference) + 1))
        left = max(0, min(crossing.get(top, 0) - 1, len(candidate) + 1 - WINDOW_COLUMNS))
        columns = range(left, min(left + WINDOW_COLUMNS, len(candidate) + 1))
        window = Matrix(reference, candidate, lcs.matrix.item, (rows, columns))
        story.panel(window.node)
        for i in rows[1:]:
            shown = {"first": columns[0], "last": columns[-1], "columns": len(candidate)}
            step = story.step(t("rouge-l.window", i=i, word=reference[i - 1], value=lcs.matrix.item(i, -1), **shown))
            step.fill(window.lines[i]).mark("matched", (window.cells[i, j] for j in columns if (i, j) in matches))
