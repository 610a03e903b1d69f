"""For each kind of question, its working with empty boxes, laid out as its lesson does it."""

from collections.abc import Callable, Sequence
from itertools import groupby

from metrics_core.tools.homework.kinds.attention import AttentionQuestion
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.kinds.chain_rule import ChainQuestion, PerplexityQuestion
from metrics_core.tools.homework.kinds.comparison import CHOICES, ComparisonQuestion
from metrics_core.tools.homework.kinds.edits import DistanceQuestion
from metrics_core.tools.homework.kinds.rnn import RnnQuestion
from metrics_core.tools.homework.kinds.rouge_l import LcsQuestion
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Form, Step
from metrics_ui.homework.boxes import Boxes
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.matrix import head

MOST_CELLS_UNFOLDED = 200
"""Someone with more is checking a few numbers, and not filling in the tables."""
MOST_CELLS_LAID_OUT = 2_400
"""Those of BLEU for a text of 200 words. With more, a clipping table has only its sums."""


def _part(title: str, *inside: Child, classes: str = "") -> Node:
    return el(f"div.part.{classes}", el("p.title", title), inside)


def _cells(boxes: Boxes) -> int:
    return sum(step.form is Form.CELL for step in boxes.question.sheet.steps.values())


def _folding(title: str, table: Node, boxes: Boxes) -> Node:
    state = {"open": ""} if _cells(boxes) <= MOST_CELLS_UNFOLDED else {}
    return el("details", el("summary", title), el("div.scroll", table), **state)


def _heading(*names: str) -> Node:
    return el("thead", el("tr", [el("th", name, scope="col") for name in names]))


def _row(name: str, *cells: Child) -> Node:
    return el("tr", el("th", el("bdi", name), scope="row"), cells)


def in_order(question: Question, boxes: Boxes) -> list[Node]:
    """What is counted, and then what is worked out from the counts."""
    counting = [step for step in boxes.remaining if step.form in (Form.COUNT, Form.WORDS)]
    if all(step.form is Form.WORDS for step in counting) or len(counting) == len(boxes.remaining):
        return [_part(t("homework.part_working"), boxes.labelled(boxes.remaining))]
    first = _part(t("homework.part_counts"), boxes.labelled(counting))
    return [first, _part(t("homework.part_results"), boxes.labelled(boxes.remaining))]


def of_bleu(question: BleuQuestion, boxes: Boxes) -> list[Node]:
    parts, pending = [], list[Step]()
    for step in boxes.remaining:
        pending.append(step)
        if step.family == "p":
            grams = [str(cell.which) for cell in pending if cell.family == "clip"]
            parts.append(el("div.part", _clipping_table(grams, str(step.which), boxes), boxes.labelled([step])))
            pending = []
    for is_penalty, steps in groupby(boxes.remaining, lambda step: step.family in ("c", "r", "bp")):
        parts.append(
            _part(t("homework.topic_brevity-penalty" if is_penalty else "homework.part_mean"), boxes.labelled(steps))
        )
    return parts


def _clipping_table(grams: Sequence[str], n: str, boxes: Boxes) -> Node:
    names = {gram: [f"{column}:{gram}" for column in ("count", "max_ref", "clip")] for gram in grams}
    is_whole = _cells(boxes) <= MOST_CELLS_LAID_OUT
    shown = [gram for gram in grams if is_whole or any(name in boxes.filled for name in names[gram])]
    rows = [_row(gram, [boxes.cell(name) for name in names[gram]]) for gram in shown]
    if not is_whole:
        rows.append(el("tr", el("td", t("homework.rows_left_out", count=len(grams) - len(shown)), colspan=4)))
        boxes.made.update(*names.values())
    table = el(
        "table.counts",
        _heading(f"{n}-gram", "Count", "Max_Ref_\u200bCount", "Count_clip"),
        el("tbody", rows),
        el("tfoot", _row("Σ", boxes.cell(f"total{n}"), el("td"), boxes.cell(f"matches{n}"))),
    )
    return _folding(t("homework.part_clipping", n=n), table, boxes)


def of_lcs(question: LcsQuestion, boxes: Boxes) -> list[Node]:
    if "L[1,1]" not in question.sheet.steps:
        return in_order(question, boxes)
    lcs = question.result.lcs()
    return [_matrix("L", lcs.reference, lcs.candidate, lcs.matrix.item, boxes), *in_order(question, boxes)]


def of_distance(question: DistanceQuestion, boxes: Boxes) -> list[Node]:
    if "D[1,1]" not in question.sheet.steps:
        return in_order(question, boxes)
    found = question.alignment
    return [_matrix("D", found.reference, found.candidate, found.matrix.item, boxes), *in_order(question, boxes)]


def _matrix(
    letter: str, reference: Sequence[str], candidate: Sequence[str], edge: Callable[[int, int], int], boxes: Boxes
) -> Node:
    """Row 0 and column 0 are given."""
    rows, columns = range(len(reference) + 1), range(len(candidate) + 1)
    lines = [
        el(
            "tr",
            head(reference, i, "row"),
            [boxes.cell(f"{letter}[{i},{j}]") if i and j else el("td", edge(i, j)) for j in columns],
        )
        for i in rows
    ]
    across = [el("th", el("span", head(candidate, j, "col").children), scope="col") for j in columns]
    table = el("table.matrix", el("thead", el("tr", el("td"), across)), el("tbody", lines))
    return el("div.part.wide", _folding(t(f"homework.part_matrix_{letter}"), table, boxes))


def of_chain(question: ChainQuestion | PerplexityQuestion, boxes: Boxes) -> list[Node]:
    """A row for each factor. The product so far grows down the last column, and ends as the sentence's probability."""
    factors, rows = question.chain.factors, []
    for at, factor in enumerate(factors, 1):
        before = tuple(earlier.token for earlier in factors[: at - 1]) if factor.context is None else factor.context
        if isinstance(question, ChainQuestion):
            boxes.made.add(f"factor{at}")
            value = el("td", question.probabilities[at - 1])
        else:
            value = boxes.cell(f"factor{at}")
        product = "probability" if at == len(factors) else f"product{at}"
        so_far = boxes.cell(product) if product in question.sheet.steps else el("td")
        rows.append(_row(conditional(factor.token, before), value, so_far))
    heading = _heading(t("steps.conditional"), t("homework.factor"), t("homework.so_far_product"))
    table = el("div.scroll", el("table.chain", heading, el("tbody", rows)))
    chain = _part(t("homework.part_chain"), table)
    return [chain, _part(t("steps.perplexity"), boxes.labelled(boxes.remaining))]


def of_comparison(question: ComparisonQuestion, boxes: Boxes) -> list[Node]:
    return [boxes.choice(question.sheet.steps["higher"], CHOICES)]


def of_rnn(question: RnnQuestion, boxes: Boxes) -> list[Node]:
    families = ("from_word", "from_past", "z", "h")
    rows = [_row(str(unit), [boxes.cell(f"{family}{unit}") for family in families]) for unit in question.units]
    products = ("Wx·x + b", "Wh·h0") if question.columns else ("x·Wx + b", "h0·Wh")
    table = el("table.counts.narrow", _heading(t("rnn.unit"), *products, "z", "h"), el("tbody", rows))
    return [_part(t("homework.part_working"), el("div.scroll", table))]


def of_attention(question: AttentionQuestion, boxes: Boxes) -> list[Node]:
    rows = [_row(str(i), [boxes.cell(f"{family}{i}") for family in ("score", "exp", "weight")]) for i in question.keys]
    heading = _heading(t("attention.key_row"), t("attention.score_row"), "exp(s)", t("attention.weight_row"))
    total = el("tfoot", _row("Σ", el("td"), boxes.cell("exp_total"), el("td")))
    table = el("div.scroll", el("table.counts.narrow", heading, el("tbody", rows), total))
    return [_part(t("attention.weights"), table), _part(t("attention.context"), boxes.labelled(boxes.remaining))]
