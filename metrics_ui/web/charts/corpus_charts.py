"""The corpus page's charts. Lines are binned here, so that the browser gets a few dozen numbers."""

from typing import Any

import altair as alt
import numpy as np

from metrics_core.scoring.catalogue import marked_title
from metrics_core.scoring.result import Result
from metrics_core.support.arrays import Floats
from metrics_ui.i18n import t
from metrics_ui.web.charts.drawing import BLUE, GREY, chart
from metrics_ui.web.charts.score_charts import bars

LENGTH_EDGES = (5, 10, 15, 20, 30, 40, 60)


def _histogram(base: alt.Chart, x_title: str, y_title: str, with_zero: bool) -> Any:
    columns = base.mark_bar(color=BLUE, binSpacing=1).encode(
        x=alt.X("low:Q", bin="binned", title=x_title, axis=alt.Axis(tickCount=6, format=".3~f")),
        x2="high:Q",
        y=alt.Y("count:Q", title=y_title, axis=alt.Axis(tickMinStep=1, format="d")),
        tooltip=["count:Q"],
    )
    return (
        columns + base.mark_rule(color=GREY, strokeDash=[5, 4], size=2, aria=False).encode(x=alt.datum(0))
        if with_zero
        else columns
    )


def _binned(values: Floats, edges: Floats) -> dict[str, Any]:
    return {"low": edges[:-1], "high": edges[1:], "count": np.histogram(values, edges)[0]}


def histogram(result: Result[Any]) -> None:
    columns = _binned(
        result.line_scores, np.linspace(0, max(1, np.ceil(result.line_scores.max())), 21)
    )  # An error rate can pass 1.
    chart(_histogram, columns, t("corpus.histogram"), marked_title(result.metric), t("corpus.lines"), False)


def bootstrap(differences: Floats, title: str, metric: str) -> None:
    edges = np.linspace(min(differences.min(), 0) - 1e-3, max(differences.max(), 0) + 1e-3, 41)
    chart(
        _histogram,
        _binned(differences, edges),
        title,
        t("corpus.difference_axis", metric=metric),
        t("corpus.samples"),
        True,
    )


def by_length(results: dict[str, Result[Any]], lengths: Any) -> None:
    """The corpus score of the lines in each band of reference length."""
    band = np.searchsorted(LENGTH_EDGES, lengths, side="right")
    bands = np.unique(band).tolist()
    names = [f"{low}–{high - 1}" for low, high in zip((0, *LENGTH_EDGES), LENGTH_EDGES, strict=False)] + [
        f"{LENGTH_EDGES[-1]}+"
    ]
    series = {system: [result.score_on(band == one) for one in bands] for system, result in results.items()}
    metric = marked_title(next(iter(results.values())).metric)
    shares = max(map(max, series.values())) <= 1
    bars(t("corpus.by_length"), [names[one] for one in bands], series, (t("corpus.length_axis"), metric), shares)
