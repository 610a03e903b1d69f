"""The ending that every ROUGE scene shares: recall, precision, F, and the choice among references."""

from metrics_core.scoring.rouge import Comparison, SentenceRouge
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.parts import cell, equation, fraction, row, words_cell
from metrics_ui.scenes.kit.story import Story


def rouge_answer(result: SentenceRouge) -> list[tuple[str, str]]:
    final = result.final
    shares = {"R": (final.recall_ratio, final.recall), "P": (final.precision_ratio, final.precision)}
    answer = [
        (name, number(value) if result.metric == "rougeW" else f"{ratio(counted)} = {number(value)}")
        for name, (counted, value) in shares.items()
    ]
    return [*answer, ("F", number(final.f_measure))]


def tell_measures(story: Story, result: SentenceRouge, comparison: Comparison) -> Node:
    recall, precision, beta = comparison.recall, comparison.precision, result.settings.beta
    lines = []

    def named(*names: str) -> tuple[str, ...]:
        return names if comparison is result.comparisons[result.best_reference] else ()

    for side, counted, value in (
        ("recall", comparison.recall_ratio, recall),
        ("precision", comparison.precision_ratio, precision),
    ):
        working: Child = parts.stacked(counted)
        key = f"rouge.{side}_step"
        if result.metric == "rougeW":
            working, key = (
                ["(", working, ")", el("sup.high", f"1/{number(result.settings.weight)}")],
                key + "_weighted",
            )
        lines.append(equation(t(f"rouge.{side}"), working, value))
        story.step(
            t(key, overlap=counted.numerator, size=counted.denominator, value=value),
            *named(side, "reference_total" if side == "recall" else "candidate_total"),
        ).fill(lines[-1])

    lines.append(equation("F", f_formula(precision, recall, beta), comparison.f_measure))
    lean = "zero" if not comparison.overlap else "even" if beta == 1 else "recall" if beta > 1 else "precision"
    story.step(t(f"rouge.f_{lean}", beta=beta, value=comparison.f_measure), *named("f_measure")).fill(lines[-1])
    return el("div.lines", lines)


def f_formula(precision: float, recall: float, beta: float) -> Node:
    r, p, b = number(recall, 4), number(precision, 4), number(beta)
    if beta == 1:
        return fraction(f"2 × {r} × {p}", f"{r} + {p}")
    return fraction(f"(1 + {b}²) × {r} × {p}", f"{r} + {b}² × {p}")


def tell_references(story: Story, result: SentenceRouge) -> None:
    comparisons, rule = result.comparisons, result.settings.multi_reference
    if len(comparisons) == 1:
        return
    labels = [parts.reference_label(index, len(comparisons)) for index in range(len(comparisons))]
    rows = [_row(label, comparison) for label, comparison in zip(labels, comparisons, strict=True)]
    pooled = _row(t("rouge.pooled_row"), result.final) if rule == "pooled" else None
    head = ["", t("rouge.overlap"), t("rouge.reference_size"), t("rouge.candidate_size"), "R", "P", "F"]
    story.chapter(t("rouge.references"), parts.table(head, rows, pooled))
    story.step(t("rouge.each_reference", count=len(comparisons)))
    chosen = pooled or rows[result.best_reference]
    step = story.step(t(f"rouge.{rule}", label=labels[result.best_reference], value=result.f_measure))
    step.mark("matched", chosen).focus(chosen).reveal([pooled] if pooled else [])


def _row(label: str, found: Comparison) -> Node:
    sizes = (found.overlap, found.reference_size, found.candidate_size)
    return row(words_cell(label), *map(cell, (*sizes, found.recall, found.precision, found.f_measure)))
