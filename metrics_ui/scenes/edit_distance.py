"""The matrix of edit distances filled in, the backtrace, the alignment, and the error rate."""

from metrics_core.metrics.edit_distance import cheapest, edit_distance, fill_rows, trace_edits
from metrics_core.scoring.alignment import Alignment
from metrics_core.scoring.wer import SentenceWer
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.edits import LETTERS, STEPPING_BACK, Cards
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.matrix import MOST_CELL_STEPS, MOST_DRAWN_CELLS, Matrix, arrow
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.scores import DIVIDING

_CELL, _RULE = (
    r"\term{cell}{D_{i,j}}",
    r"""\min \begin{cases}
    \term{diagonal}{D_{i-1,j-1}} + \term{cost}{\text{cost}}(\term{X}{x_i}, \term{Y}{y_j}) \\
    \term{up}{D_{i-1,j}} + 1 \\
    \term{left}{D_{i,j-1}} + 1
    \end{cases}""",
)
RULE = formula(_CELL, _RULE)
WORKED = formula(_CELL, _RULE, r"\min(\slot{diagonal} + \slot{cost}, \slot{up} + 1, \slot{left} + 1)", r"\slot{cell}")
EDGES = formula(r"\term{X}{D_{i,0}}", r"i, \quad \term{Y}{D_{0,j}} = j")
CORNER = formula(r"\term{d}{d}", r"D_{m,n}", r"D_{\slot{m},\slot{n}}", r"\slot{d}")
RATE = (r"\frac{\term{d}{d}}{\term{N}{N}}", r"\frac{\slot{d}}{\slot{N}}", r"\slot{rate}")

FIRST_ROW, EACH_CELL = line(edit_distance, "D[0, j]"), line(fill_rows, "cheapest")
STARTING_BACK = line(trace_edits, "len(X)")
FROM = {"keep": "diagonal", "substitute": "diagonal", "delete": "up", "insert": "left"}
CHOSEN = {name: line(cheapest, f"{name} =") for name in FROM.values()}


def edit_distance_answer(result: SentenceWer) -> list[tuple[str, str]]:
    figures = [(t("edit-distance.distance"), str(result.edits)), ("N", number(result.reference_length))]
    return [*figures, (result.metric.upper(), number(result.score))]


def edit_distance_scene(result: SentenceWer) -> Scene:
    story, alignment = Story(violet="Y", teal="X N", rose="diagonal up left"), result.alignment()
    label = parts.reference_label(result.best_reference, len(result.tokens) - 1)
    is_drawn = alignment.matrix.size <= MOST_DRAWN_CELLS
    if is_drawn:
        matrix = Matrix(alignment.reference, alignment.candidate, alignment.matrix.item)
        _tell_filling(story, alignment, matrix, label)
        _tell_backtrace(story, alignment, matrix)

    cards, sheet = Cards(alignment, label), el("div")
    story.chapter(t("edit-distance.alignment"), cards.node, sheet)
    cards.tell(story, t("edit-distance.aligned" if is_drawn else "edit-distance.undrawn", kept=alignment.count("keep")))

    name, N = result.metric.upper(), len(alignment.reference)
    story.chapter(name)
    rate = formula(rf"\term{{rate}}{{\text{{{name}}}}}", *RATE)
    worked = parts.equation(name, parts.fraction(alignment.distance, max(N, 1)), result.score)
    sheet.add(worked)
    key = "edit-distance.rate_above_one" if result.score > 1 else "edit-distance.rate"
    step = story.step(t(key, name=name, distance=alignment.distance, N=N, rate=result.score), "rate").fill(worked)
    step.work(rate, "rate", d=alignment.distance, N=max(N, 1), rate=result.score).runs(DIVIDING)
    step.terms(d=cards.of_kind(*LETTERS), N=cards.reference, rate=worked)
    step.ask(t("edit-distance.ask_rate", name=name), answer=number(result.score))
    if len(result.tokens) > 2:
        story.step(t("edit-distance.best", label=label, name=name)).terms(N=cards.reference)
    return story.scene(edit_distance_answer(result))


def _tell_filling(story: Story, alignment: Alignment, matrix: Matrix, label: str) -> None:
    D, X, Y, cells = alignment.matrix, alignment.reference, alignment.candidate, matrix.cells
    story.chapter(t("rouge-l.matrix"), matrix.node)
    step = story.step(t("edit-distance.start", label=label)).focus(node for (i, j), node in cells.items() if not i * j)
    step.work(EDGES).runs(FIRST_ROW).terms(X=matrix.row_heads.values(), Y=matrix.column_heads.values())
    for i in matrix.rows[1:]:
        if len(X) * len(Y) > MOST_CELL_STEPS:
            caption = t("edit-distance.row", i=i, x=X[i - 1], value=D.item(i, -1))
            step = matrix.row_step(story, caption, "D", i, "cell")
            step.work(RULE, "cell").runs(EACH_CELL).ask(t("edit-distance.ask", i=i, j=len(Y)))
            continue
        for j in matrix.columns[1:]:
            so_far = Alignment(X[:i], Y[:j], D, alignment.substitution_cost)
            kind, cost = so_far.edits[-1].kind, 0 if X[i - 1] == Y[j - 1] else alignment.substitution_cost
            near = {"diagonal": (i - 1, j - 1), "up": (i - 1, j), "left": (i, j - 1)}
            values = {name: D.item(at) for name, at in near.items()} | {"cost": cost, "cell": D.item(i, j)}
            caption = t(f"edit-distance.cell_{kind}", x=X[i - 1], y=Y[j - 1], i=i, j=j, **values)
            step = story.step(caption, f"D[{i},{j}]").ask(t("edit-distance.ask", i=i, j=j))
            step.fill(cells[i, j]).mark(arrow((i, j), near[FROM[kind]]), cells[i, j])
            step.work(WORKED, FROM[kind], **values).runs(CHOSEN[FROM[kind]])
            step.terms(cell=cells[i, j], X=matrix.row_heads[i], Y=matrix.column_heads[j])
            step.terms(**{name: cells[at] for name, at in near.items()})


def _tell_backtrace(story: Story, alignment: Alignment, matrix: Matrix) -> None:
    cells, (m, n) = matrix.cells, alignment.path[0]
    story.chapter(t("rouge-l.backtrace"))
    step = story.step(t("edit-distance.corner", distance=alignment.distance), "distance").focus(cells[m, n])
    step.work(CORNER, "d", m=m, n=n, d=alignment.distance).runs(STARTING_BACK).terms(d=cells[m, n])
    for (kind, i, j, x, y), before in zip(alignment.edits[::-1], alignment.path[1:], strict=True):
        step = story.step(t(f"edit-distance.back_{kind}", i=i, j=j, x=x, y=y))
        colour = "matched" if kind == "keep" else "clipped"
        wire = matrix.wires.join(cells[i, j], cells[before], "straight.arrow.thick" + ".matched" * (kind == "keep"))
        heads = [matrix.row_heads[i]] * bool(x) + [matrix.column_heads[j]] * bool(y)
        step.reveal(wire).mark("on-path", cells[i, j]).mark(colour, cells[i, j], heads).focus(cells[i, j])
        step.work(RULE, FROM[kind]).runs(STEPPING_BACK[kind]).terms(cell=cells[i, j], **{FROM[kind]: cells[before]})
