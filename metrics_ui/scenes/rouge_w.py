"""The weighted LCS: the same matrix, with runs of matches worth more than their sum."""

from metrics_core.scoring.lcs import WeightedLcs
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, el
from metrics_ui.scenes.kit.matrix import MOST_CELL_STEPS, MOST_DRAWN_CELLS, Matrix
from metrics_ui.scenes.kit.parts import Sentence, equation
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import rouge_answer, tell_measures, tell_references


def rouge_w_scene(result: SentenceRouge, reference: int) -> Scene:
    story, found, weight = Story(), result.weighted_lcs(reference), result.settings.weight
    down, across = result.tokens[reference + 1], result.tokens[0]
    if found.matrix.size <= MOST_DRAWN_CELLS:
        _tell_matrix(story, found, down, across, weight)

    label = parts.reference_label(reference, len(result.comparisons))
    rows, columns, sheet = Sentence(label, down), Sentence(t("scene.candidate"), across), parts.columns()
    story.chapter(t("rouge-w.runs"), parts.sentences(rows, columns), sheet)
    for run in found.runs_of_matches:
        words = [word for i, j in run for word in (rows.words[i - 1], columns.words[j - 1])]
        text = phrase([down[i - 1] for i, _ in run])
        caption = t("rouge-w.run", words=text, k=len(run), weight=weight, worth=len(run) ** weight)
        story.step(caption).mark("matched", words).focus(words)
    comparison = result.comparisons[reference]
    terms = phrase(" + ".join(f"f({len(run)})" for run in found.runs_of_matches).split(), 14)
    line = equation("WLCS", *filter(None, [terms]), comparison.overlap)
    story.step(t("rouge-w.total", total=comparison.overlap)).fill(line)
    story.chapter("R, P, F")
    sheet.add(line, tell_measures(story, result, comparison))
    tell_references(story, result)
    return story.scene(rouge_answer(result, reference))


def _tell_matrix(
    story: Story, found: WeightedLcs, down: tuple[str, ...], across: tuple[str, ...], weight: float
) -> None:
    c, runs = found.matrix.tolist(), found.runs.tolist()

    def value(i: int, j: int) -> Child:
        return [number(c[i][j], 3), el("sub.muted", f" k={runs[i][j]}") if runs[i][j] else None]

    matrix = Matrix(down, across, value)
    story.chapter(t("rouge-l.matrix"), matrix.node)
    story.step(t("rouge-w.start", weight=weight))
    for i in matrix.rows[1:]:
        if len(down) * len(across) > MOST_CELL_STEPS:
            story.step(t("rouge-w.row", i=i, word=down[i - 1], value=c[i][-1])).fill(matrix.lines[i])
            continue
        for j in matrix.columns[1:]:
            words = {"row": down[i - 1], "column": across[j - 1], "i": i, "j": j, "value": c[i][j]}
            if k := runs[i][j]:
                caption = t(
                    "rouge-w.equal",
                    **words,
                    k=k,
                    before=k - 1,
                    diagonal=c[i - 1][j - 1],
                    gain=c[i][j] - c[i - 1][j - 1],
                )
            else:
                caption = t("rouge-l.different", **words, up=c[i - 1][j], left=c[i][j - 1])
            story.step(caption).fill(matrix.cells[i, j]).flash("used", matrix.sources(i, j, equal=bool(k)))
    story.step(t("rouge-w.corner", total=c[-1][-1])).mark("matched", (matrix.cells[at] for at in found.matches))
