"""The LCS matrix filled in, the backtrace, the subsequence, and the measures."""

from itertools import pairwise

from metrics_core.metrics.rouge_l import Cell, backtrace, fill_lcs_table
from metrics_core.scoring.lcs import Lcs
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.matrix import MOST_CELL_STEPS, MOST_DRAWN_CELLS, Matrix, arrow
from metrics_ui.scenes.kit.parts import Sentence
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.rouge_measures import Symbols, rouge_answer, tell_measures, tell_references

WINDOW_ROWS, WINDOW_COLUMNS = 10, 12

_CELL, _RULE = (
    r"\term{L}{L_{i,j}}",
    r"""\begin{cases}
    \term{equal}{\term{diagonal}{L_{i-1,j-1}} + 1} & \term{X}{x_i} = \term{Y}{y_j} \\
    \term{different}{\max(\term{up}{L_{i-1,j}}, \term{left}{L_{i,j-1}})} & \term{X}{x_i} \ne \term{Y}{y_j}
    \end{cases}""",
)
RULE = formula(_CELL, _RULE)
EQUAL = formula(_CELL, _RULE, r"\slot{diagonal} + 1", r"\slot{L}")
DIFFERENT = formula(_CELL, _RULE, r"\max(\slot{up}, \slot{left})", r"\slot{L}")
LENGTH = formula(
    r"\term{overlap}{\text{LCS}}", r"L_{\term{m}{m},\term{n}{n}}", r"L_{\slot{m},\slot{n}}", r"\slot{overlap}"
)
SYMBOLS = Symbols(r"\text{LCS}", "m", "n")

SIZING, EACH_ROW, LAST_CELL = (line(fill_lcs_table, text) for text in ("m, n =", "for i in", "return"))
ADDING, CHOOSING = line(fill_lcs_table, "j - 1] + 1"), line(fill_lcs_table, "max(")
STARTING_BACK, FOUND = line(backtrace, "len(X)"), line(backtrace, "return")
CAME_FROM = {"from-diagonal": "equal", "from-above": "up", "from-left": "left"}
STEPPING_BACK = {
    "from-diagonal": line(backtrace, "i - 1, j - 1"),
    "from-above": line(backtrace, "i = i - 1"),
    "from-left": line(backtrace, "j = j - 1"),
}


def rouge_l_scene(result: SentenceRouge, reference: int) -> Scene:
    story = Story(violet="Y n candidate_size", teal="X m reference_size", rose="diagonal up left")
    lcs, label = result.lcs(reference), parts.reference_label(reference, len(result.comparisons))
    if lcs.matrix.size > MOST_DRAWN_CELLS:
        _tell_windows(story, lcs)
    else:
        matrix = Matrix(lcs.reference, lcs.candidate, lcs.matrix.item)
        _tell_filling(story, lcs, matrix, label)
        _tell_backtrace(story, lcs, matrix)

    rows, columns = Sentence(label, lcs.reference), Sentence(t("scene.candidate"), lcs.candidate)
    wires, sheet = parts.wired_sentences(rows, columns), parts.columns()

    def joined(step: Step, cells: list[Cell]) -> list[Node]:
        pairs = [(rows.words[i - 1], columns.words[j - 1]) for i, j in cells]
        lines = [wires.join(*pair, "matched") for pair in pairs[:MOST_SINGLE_STEPS]]
        step.show(lines).work(LENGTH, "overlap", m=len(rows.words), n=len(columns.words), overlap=lcs.length)
        step.terms(overlap=[*pairs, lines], m=rows.words, n=columns.words)
        return [*lines, *(word for pair in pairs for word in pair)]

    def tell_subsequence(step: Step, cells: list[Cell]) -> None:
        drawn = joined(step.runs(FOUND), cells)
        step.flash("matched", drawn).then.hide(node for node in drawn if node.tag == "path")

    story.chapter(t("rouge-l.subsequence"), wires.scroller, sheet)
    caption = t(
        "rouge-l.found" if lcs.length else "rouge-l.found_none", words=phrase(lcs.subsequence), length=lcs.length
    )
    tell_subsequence(story.step(caption, "subsequence", "lcs"), lcs.matches)
    for cells in lcs.alternatives(3):
        words = phrase([lcs.reference[i - 1] for i, _ in cells])
        tell_subsequence(story.step(t("rouge-l.alternative", words=words, length=lcs.length)), cells)

    story.chapter("R, P, F")
    step = story.step(t("rouge-l.lengths", length=lcs.length, m=len(rows.words), n=len(columns.words))).runs(LAST_CELL)
    step.mark("matched", overlap := joined(step, lcs.matches))
    counted = {"overlap": overlap, "reference_size": rows.words, "candidate_size": columns.words}
    sheet.add(tell_measures(story, result, result.comparisons[reference], SYMBOLS, counted))
    tell_references(story, result)
    return story.scene(rouge_answer(result, reference, "LCS"))


def _tell_filling(story: Story, lcs: Lcs, matrix: Matrix, label: str) -> None:
    L, X, Y, cells = lcs.matrix, lcs.reference, lcs.candidate, matrix.cells
    story.chapter(t("rouge-l.matrix"), matrix.node)
    step = story.step(t("rouge-l.start", label=label)).focus(node for (i, j), node in cells.items() if not i * j)
    step.work(RULE).runs(SIZING).terms(X=matrix.row_heads.values(), Y=matrix.column_heads.values(), L=cells.values())
    for i in matrix.rows[1:]:
        if len(X) * len(Y) > MOST_CELL_STEPS:
            step = matrix.row_step(story, t("rouge-l.row", i=i, word=X[i - 1], value=L.item(i, -1)), "L", i, "L")
            step.work(RULE, "L").runs(EACH_ROW).ask(t("rouge-l.ask", i=i, j=len(Y)))
            continue
        for j in matrix.columns[1:]:
            equal = X[i - 1] == Y[j - 1]
            near = {"diagonal": (i - 1, j - 1)} if equal else {"up": (i - 1, j), "left": (i, j - 1)}
            values, value, cell = {name: L.item(at) for name, at in near.items()}, L.item(i, j), cells[i, j]
            case = "equal" if equal else "different"
            caption = t(f"rouge-l.{case}", row=X[i - 1], column=Y[j - 1], i=i, j=j, value=value, **values)
            step = story.step(caption, f"L[{i},{j}]").ask(t("rouge-l.ask", i=i, j=j))
            among_neighbours = backtrace(L[i - 1 :, j - 1 :], X[i - 1 : i], Y[j - 1 : j])
            step.fill(cell).mark(arrow(*among_neighbours), cell)
            step.work(EQUAL if equal else DIFFERENT, case, **values, L=value).runs(ADDING if equal else CHOOSING)
            step.terms(L=cell, X=matrix.row_heads[i], Y=matrix.column_heads[j])
            step.terms(**{name: cells[at] for name, at in near.items()})


def _tell_backtrace(story: Story, lcs: Lcs, matrix: Matrix) -> None:
    L, cells, (m, n) = lcs.matrix, matrix.cells, lcs.path[0]
    story.chapter(t("rouge-l.backtrace"))
    step = story.step(t("rouge-l.corner" if lcs.length else "rouge-l.found_none", length=lcs.length)).focus(cells[m, n])
    step.work(LENGTH, "overlap", m=m, n=n, overlap=lcs.length).runs(STARTING_BACK)
    step.terms(overlap=cells[m, n], m=matrix.row_heads[m], n=matrix.column_heads[n])
    for (i, j), before in pairwise(lcs.path):
        direction = arrow((i, j), before)
        is_match, is_tie = direction == "from-diagonal", direction == "from-above" and L[i - 1, j] == L[i, j - 1]
        step = story.step(t("rouge-l.tie" if is_tie else f"rouge-l.{direction}", i=i, j=j, word=lcs.reference[i - 1]))
        wire = matrix.wires.join(cells[i, j], cells[before], "straight.arrow.thick" + ".matched" * is_match)
        step.reveal(wire).mark("on-path", cells[i, j]).focus(cells[i, j]).runs(STEPPING_BACK[direction])
        step.work(RULE, CAME_FROM[direction]).terms(X=matrix.row_heads[i], Y=matrix.column_heads[j])
        near = {"diagonal": cells[before]} if is_match else {"up": cells[i - 1, j], "left": cells[i, j - 1]}
        step.terms(L=cells[i, j], **near).mark("matched", [cells[i, j], matrix.heads(i, j)] * is_match)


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
            step.work(RULE, "L").runs(EACH_ROW).terms(L=window.lines[i])
