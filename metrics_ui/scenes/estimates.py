"""One n-gram's probability, worked in its smoothing's own formula and function."""

from functools import cache

from metrics_core.language_models import smoothing
from metrics_core.language_models.language_model import NgramModel
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.story import Step

_P = r"\term{probability}{P}(\term{word}{w} \mid \term{context}{h})"
_COUNT, _TOTAL = r"\term{count}{C(h, w)}", r"\term{context_count}{C(h)}"
COUNTED = formula(
    _P, rf"\frac{{{_COUNT}}}{{{_TOTAL}}}", r"\frac{\slot{count}}{\slot{context_count}}", r"\slot{probability}"
)
ADD_K = formula(
    _P,
    rf"\frac{{{_COUNT} + \term{{k}}{{k}}}}{{{_TOTAL} + \term{{k}}{{k}} V}}",
    r"\frac{\slot{count} + \slot{k}}{\slot{context_count} + \slot{k} \times \slot{V}}",
    r"\slot{probability}",
)
FREED = formula(
    r"\term{freed}{\text{freed}}", r"d \times \text{followers}", r"\slot{d} \times \slot{followers}", r"\slot{freed}"
)
DISCOUNTING = formula(
    _P,
    rf"\frac{{\max({_COUNT} - d, 0) + \term{{freed}}{{\text{{freed}}}} \times p}}{{{_TOTAL}}}",
    r"\frac{\slot{kept} + \slot{freed} \times \slot{p}}{\slot{context_count}}",
    r"\slot{probability}",
)
BACKED_OFF = formula(_P, "p", r"\slot{probability}")
SCORE = formula(
    r"\term{probability}{S}(\term{word}{w} \mid \term{context}{h})",
    r"\alpha^{\text{dropped}} \times \frac{\term{count}{C(h', w)}}{\term{context_count}{C(h')}}",
    r"{\slot{alpha}}^{\slot{dropped}} \times \frac{\slot{count}}{\slot{context_count}}",
    r"\slot{probability}",
)
DIVIDING, ADDING = line(smoothing.maximum_likelihood, "return"), line(smoothing.add_k, "return")
MIXING = line(smoothing.interpolation, "mixed + lambdas")
SHARING = line(smoothing.absolute_discounting, "mixed = ")
BACKING_OFF = line(smoothing.absolute_discounting, "np.where")
CHOOSING = line(smoothing.stupid_backoff, "np.where")


@cache
def _mixture(order: int) -> Formula:
    numbers = r" \allowbreak {}+ ".join(rf"\slot{{weight{n}}} \cdot \slot{{p{n}}}" for n in range(order + 1))
    return formula(_P, rf"\sum_{{n=0}}^{{{order}}} \lambda_n P_n", numbers, r"\slot{probability}")


def show_symbols(step: Step, model: NgramModel) -> None:
    """The model's formula, before it has any numbers."""
    if model.smoothing in smoothing.DISCOUNTED:
        step.work(FREED).work(DISCOUNTING).runs(SHARING)
    elif model.smoothing == "stupid-backoff":
        step.work(SCORE).runs(CHOOSING)
    elif model.smoothing == "interpolation":
        step.work(_mixture(model.order)).runs(MIXING)
    elif model.smoothing == "add-k":
        step.work(ADD_K).runs(ADDING)
    else:
        step.work(COUNTED).runs(DIVIDING)


def work_counted(step: Step, count: float, total: float) -> None:
    p = float(smoothing.maximum_likelihood(count, total))
    step.work(COUNTED, "probability", count=count, context_count=total, probability=p).runs(DIVIDING)


def work_added(step: Step, count: float, total: float, k: float, size: int) -> None:
    p = float(smoothing.add_k(count, total, k, size))
    step.work(ADD_K, "probability", count=count, context_count=total, k=k, V=size, probability=p).runs(ADDING)


def work_estimate(step: Step, model: NgramModel, gram: Tokens, p: float) -> None:
    """`p` is what the model gives the n-gram's last token."""
    orders, size = model.orders(model.encoded([gram])), len(model.vocabulary)
    count, total = float(orders[-1].count[0]), float(orders[-1].context_count[0])
    if model.smoothing == "add-k":
        work_added(step, count, total, model.added, size)
    elif model.smoothing == "interpolation":
        _work_mixture(step, model, orders, p)
    elif model.smoothing == "none":
        work_counted(step, count, total)
    elif model.smoothing == "stupid-backoff":
        dropped, seen = next(
            (dropped, seen) for dropped, seen in enumerate(reversed(orders)) if seen.count[0] or seen is orders[0]
        )
        values = {"count": float(seen.count[0]), "context_count": float(seen.context_count[0]), "probability": p}
        step.work(SCORE, "probability", alpha=model.settings.alpha, dropped=dropped, **values).runs(CHOOSING)
    elif total and (len(orders) > 1 or model.settings.uniform_base):
        d, followers = model.settings.discount, float(orders[-1].followers[0])
        values = {"kept": max(count - d, 0), "p": float(model.discounted(orders[:-1])[0]), "context_count": total}
        step.work(FREED, d=d, followers=followers, freed=d * followers)
        step.work(DISCOUNTING, "probability", **values, freed=d * followers, probability=p).runs(SHARING)
    else:
        step.work(BACKED_OFF, "probability", probability=p).runs(BACKING_OFF)


def weights_in_force(model: NgramModel, orders: list[smoothing.Evidence]) -> list[float]:
    """λ₀ first. An order that never saw the context has given its own away."""
    is_seen = [True, *(bool(seen.context_count[0]) for seen in orders)]
    weights = [weight * seen for weight, seen in zip(model.lambdas, is_seen, strict=True)]
    return [weight / sum(weights) for weight in weights] if any(weights) else [1.0, *weights[1:]]


def _work_mixture(step: Step, model: NgramModel, orders: list[smoothing.Evidence], p: float) -> None:
    counts = [(1, len(model.vocabulary)), *((int(seen.count[0]), int(seen.context_count[0])) for seen in orders)]
    values = {f"weight{n}": number(share, 3) for n, share in enumerate(weights_in_force(model, orders))}
    slots = values | {f"p{n}": f"{count}/{total}" if total else "0" for n, (count, total) in enumerate(counts)}
    step.work(_mixture(len(orders)), "probability", **slots, probability=p).runs(MIXING)
