"""The weighted LCS: the matrix, and then each run of matches on the curve f(k)."""

from itertools import pairwise

import numpy as np

from metrics_core.metrics.rouge_w import f, fill_weighted_table
from metrics_core.scoring.lcs import WeightedLcs
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.matrix import MOST_CELL_STEPS, MOST_DRAWN_CELLS, Matrix, arrow
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.rouge_measures import Symbols, rouge_answer, tell_measures, tell_references

_CELL, _WLCS = r"\term{c}{c_{i,j}}", r"\term{overlap}{\text{WLCS}}"
WORTH = formula(r"\term{f}{f(\term{k}{k})}", r"\term{k}{k}^w", r"\slot{k}^{\slot{w}}", r"\slot{f}")
CURVE = formula(r"\term{f}{f(k)}", r"k^w", r"k^{\slot{w}}")
_RULE = r"""\begin{cases}
    \term{equal}{\term{diagonal}{c_{i-1,j-1}} + f(\term{k}{k} + 1) - f(\term{k}{k})} & \term{X}{x_i} = \term{Y}{y_j} \\
    \term{different}{\max(\term{up}{c_{i-1,j}}, \term{left}{c_{i,j-1}})} & \term{X}{x_i} \ne \term{Y}{y_j}
    \end{cases}"""
RULE = formula(_CELL, _RULE)
EQUAL = formula(_CELL, _RULE, r"\slot{diagonal} + \slot{longer} - \slot{shorter}", r"\slot{c}")
DIFFERENT = formula(_CELL, _RULE, r"\max(\slot{up}, \slot{left})", r"\slot{c}")
CORNER = formula(_WLCS, r"c_{m,n}", r"\slot{overlap}")
TOTAL = formula(_WLCS, r"\sum \term{f}{f(k)}", r"\slot{f}", r"\slot{overlap}")
SYMBOLS = Symbols(r"\text{WLCS}", "f(m)", "f(n)")
EACH_ROW, ADDING, CHOOSING, LAST_CELL = (
    line(fill_weighted_table, text) for text in ("for i in", "f[k + 1]", "max(", "return")
)


def rouge_w_scene(result: SentenceRouge, reference: int) -> Scene:
    story = Story(violet="Y candidate_size f_of_n", teal="X reference_size f_of_m", rose="diagonal up left k")
    found, weight = result.weighted_lcs(reference), result.settings.weight
    X, Y = result.tokens[reference + 1], result.tokens[0]
    if found.matrix.size <= MOST_DRAWN_CELLS:
        _tell_matrix(story, found, X, Y, weight)
    ours = Sentence(parts.reference_label(reference, len(result.comparisons)), X)
    theirs, sheet = Sentence(t("scene.candidate"), Y), parts.columns()
    last, matched = _tell_runs(story, found, X, weight, (ours, theirs), sheet)

    story.chapter("R, P, F")
    counted = {"overlap": matched, "reference_size": ours.words, "candidate_size": theirs.words}
    measures = tell_measures(story, result, result.comparisons[reference], SYMBOLS, counted)
    last.then.hide(sheet.elements()).show(measures)
    sheet.add(measures)
    tell_references(story, result)
    return story.scene(rouge_answer(result, reference))


def _tell_matrix(story: Story, found: WeightedLcs, X: Tokens, Y: Tokens, weight: float) -> None:
    c, runs = found.matrix.tolist(), found.runs.tolist()

    def value(i: int, j: int) -> Child:
        return [number(c[i][j], 3), el("sub.muted", f" k={runs[i][j]}") if runs[i][j] else None]

    matrix = Matrix(X, Y, value)
    cells = matrix.cells
    story.chapter(t("rouge-l.matrix"), matrix.node)
    step = story.step(t("rouge-w.start", weight=weight)).work(CURVE, "f", w=weight).runs(EACH_ROW)
    step.terms(X=matrix.row_heads.values(), Y=matrix.column_heads.values())
    for i in matrix.rows[1:]:
        if len(X) * len(Y) > MOST_CELL_STEPS:
            filled = [cells[i, j] for j in matrix.columns[1:]]
            step = story.step(t("rouge-w.row", i=i, word=X[i - 1], value=c[i][-1])).reveal(filled).runs(EACH_ROW)
            step.ask(t("rouge-w.ask", i=i, j=len(Y)), answer=number(c[i][-1])).focus(matrix.lines[i])
            step.work(RULE, "c").terms(c=filled, X=matrix.row_heads[i])
            continue
        for j in matrix.columns[1:]:
            k, words = runs[i][j], {"row": X[i - 1], "column": Y[j - 1], "i": i, "j": j, "value": c[i][j]}
            near = {"diagonal": (i - 1, j - 1)} if k else {"up": (i - 1, j), "left": (i, j - 1)}
            values = {name: c[down][across] for name, (down, across) in near.items()}
            if k:
                gain = c[i][j] - values["diagonal"]
                step = story.step(t("rouge-w.equal", **words, **values, k=k, before=k - 1, gain=gain)).runs(ADDING)
                step.work(EQUAL, "equal", **values, longer=f(k, weight), shorter=f(k - 1, weight), c=c[i][j])
                step.mark(arrow((i, j), near["diagonal"]), cells[i, j])
            else:
                step = story.step(t("rouge-w.different", **words, **values)).runs(CHOOSING)
                step.work(DIFFERENT, "different", **values, c=c[i][j])
            step.fill(cells[i, j]).ask(t("rouge-w.ask", i=i, j=j), answer=number(c[i][j]))
            step.terms(c=cells[i, j], X=matrix.row_heads[i], Y=matrix.column_heads[j])
            step.terms(**{name: cells[at] for name, at in near.items()})

    step = story.step(t("rouge-w.corner", total=c[-1][-1])).mark("matched", (cells[at] for at in found.matches))
    step.work(CORNER, "overlap", overlap=c[-1][-1]).runs(LAST_CELL).terms(overlap=cells[len(X), len(Y)])
    for run in found.runs_of_matches:
        step.show(matrix.wires.join(cells[a], cells[b], "straight.thick.matched") for a, b in pairwise(run))


def _tell_runs(
    story: Story, found: WeightedLcs, X: Tokens, weight: float, sentences: tuple[Sentence, Sentence], sheet: Node
) -> tuple[Step, list[Node]]:
    """Gives the chapter's last step, and the words that it matched."""
    runs, wires, rows, worths, matched = found.runs_of_matches, parts.wired_sentences(*sentences), list[Node](), [], []
    plot = _curve(max([min(len(X), 6), 2, *map(len, runs)]), weight)
    bars = {k: plot.bar(k, 0.3, 0, f(k, weight), "matched") for k in sorted(set(map(len, runs)))}
    point = plot.point() if runs else None
    story.chapter(t("rouge-w.runs"), wires.scroller, sheet)
    for run in runs:
        k, text = len(run), phrase([X[i - 1] for i, _ in run], 6)
        ends = [sentences[0].words[i - 1] for i, _ in run], [sentences[1].words[j - 1] for _, j in run]
        caption = t("rouge-w.run", words=text, k=k, weight=weight, worth=f(k, weight))
        step = story.step(caption if rows else f"{t('rouge-w.why_runs')} {caption}").ask(t("rouge-w.ask_run", k=k))
        worths.append(cell(f(k, weight)))
        rows.append(row(words_cell(text), length := cell(k), worths[-1]))
        matched += [*ends[0], *ends[1]]
        step.reveal([wires.join(*ends, "matched.thick")] if len(runs) <= MOST_SINGLE_STEPS else [])
        step.mark("matched", ends).focus(ends, rows[-1]).reveal(worths[-1], bars.pop(k, []))
        step.work(WORTH, "f", k=k, w=weight, f=f(k, weight)).runs(ADDING).terms(k=[length, *ends], f=worths[-1])
        if point:
            plot.send(step.reveal([point] if run is runs[0] else []), point, k, f(k, weight))

    score, count = found.matrix.item(-1, -1), len(found.matches)
    total = row(words_cell("WLCS"), None, cell(score))
    terms = phrase(" + ".join(f"f({len(run)})" for run in runs).split(), 10) or "0"
    step = story.step(t("rouge-w.total", total=score, count=count, joined=f(count, weight))).ask(t("rouge-w.ask_total"))
    step.fill(total).work(TOTAL, "overlap", f=terms, overlap=score).runs(LAST_CELL).terms(f=worths, overlap=total)
    sheet.add(plot.node, parts.table([t("rouge-w.run_words"), "k", "f(k)"], rows, total))
    return step, matched


def _curve(longest: int, weight: float) -> Plot:
    """f(k) beside the straight line on which ROUGE-L counts."""
    ticks = [(k, str(k)) for k in range(0, longest + 1, 1 + longest // 8)]
    plot = Plot((0, longest + 0.2), (0, f(longest, weight)), (t("rouge-w.axis"), t("rouge-w.worth")), (250, 200), ticks)
    plot.curve([(0, 0), (longest, longest)], "dashed.muted", "k", below=True)
    plot.curve([(k, f(k, weight)) for k in np.linspace(0, longest, 25).tolist()], label="f(k)")
    return plot
