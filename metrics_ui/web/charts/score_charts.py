"""The charts of the lessons on scoring."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import streamlit as st

from metrics_core.metrics.rouge import f_measure
from metrics_core.scoring.catalogue import title_of
from metrics_core.scoring.overlaps import NGRAM_ORDERS
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.parts import reference_label
from metrics_ui.web.charts.drawing import AS_GIVEN, BLUE, GREY, VIOLET, chart
from metrics_ui.web.widgets import scoring


def _grouped_bars(base: alt.Chart, x_title: str, y_title: str, shares: bool, slanted: bool) -> Any:
    scale = alt.Scale(domain=[0, 1]) if shares else alt.Scale()
    return base.mark_bar(cornerRadiusEnd=3).encode(
        x=alt.X(
            "group:N",
            title=x_title or None,
            sort=AS_GIVEN,
            axis=alt.Axis(labelAngle=-45 if slanted else 0, labelOverlap=False),
        ),
        xOffset=alt.XOffset("series:N", sort=AS_GIVEN),
        y=alt.Y("value:Q", title=y_title, scale=scale),
        color=alt.Color("series:N", title=None, sort=AS_GIVEN, legend=alt.Legend(orient="top")),
        tooltip=["series:N", "group:N", alt.Tooltip("value:Q", format=".4~f")],
    )


def bars(
    title: str, groups: Sequence[str], series: Mapping[str, Sequence[float]], axes: tuple[str, str], shares: bool = True
) -> None:
    columns = {
        "group": list(groups) * len(series),
        "series": [name for name in series for _ in groups],
        "value": [float(value) for values in series.values() for value in values],
    }
    chart(_grouped_bars, columns, title, *axes, shares, sum(map(len, groups)) > 40)


def _curves_with_point(base: alt.Chart, x_title: str, y_title: str, top: float) -> Any:
    x, y = alt.X("x:Q", title=x_title), alt.Y("y:Q", title=y_title, scale=alt.Scale(domain=[0, top]))
    legend = alt.Legend(orient="top", title=None, symbolType="stroke")
    colour = alt.Color("series:N", sort=AS_GIVEN, legend=legend, scale=alt.Scale(range=[BLUE, VIOLET, GREY]))
    dash = alt.StrokeDash("series:N", sort=AS_GIVEN, legend=legend)
    curves = base.transform_filter("!datum.own").mark_line(clip=True, strokeWidth=2.5).encode(x, y, colour, dash)
    own = base.transform_filter("datum.own").encode(x, y, tooltip=["x:Q", alt.Tooltip("y:Q", format=".4~g")])
    label = own.mark_text(dy=-16, dx=6, align="left", fontSize=13, fontWeight="bold", color=BLUE).encode(
        text="series:N"
    )
    return curves + own.mark_point(filled=True, size=170, opacity=1, color=BLUE) + label


def curves(
    title: str, xs: Any, series: dict[str, Any], point: tuple[str, float, float], axes: tuple[str, str], top: float
) -> None:
    """Curves over the same x values, and the learner's own point on the first."""
    columns = {
        "x": np.append(np.tile(xs, len(series)), point[1]),
        "y": np.append(np.concatenate([np.broadcast_to(ys, len(xs)) for ys in series.values()]), point[2]),
        "series": [*(name for name in series for _ in xs), point[0]],
        "own": [False] * (len(xs) * len(series)) + [True],
    }
    chart(_curves_with_point, columns, title, *axes, top)


def against(title: str, result: SentenceRouge, reference: int | None) -> str:
    """Says which of several references a heading is about."""
    count = len(result.comparisons)
    return title if reference is None or count == 1 else f"{title} · {reference_label(reference, count)}"


def beta_curve(result: SentenceRouge, reference: int) -> None:
    found, beta = result.comparisons[reference], result.settings.beta
    betas = np.linspace(0, max(5, 1.2 * beta), 80)
    series = {
        "F": f_measure(found.precision, found.recall, betas),
        t("rouge.recall"): found.recall,
        t("rouge.precision"): found.precision,
    }
    title = against(t("rouge.beta_chart"), result, reference)
    curves(title, betas, series, (t("site.yours"), beta, found.f_measure), ("β", "F"), 1)
    if found.precision == found.recall:
        st.caption(t("rouge.beta_flat"))


def beside_variants(
    result: SentenceRouge, variants: Sequence[str], arguments: Mapping[str, Any], reference: int | None = None
) -> None:
    """Against one reference, or else against all of them."""
    candidate, *references = result.segments.texts
    quick = result.under([variant for variant in variants if variant in NGRAM_ORDERS])
    results = [quick.get(variant) or scoring.score(variant, candidate, references, **arguments) for variant in variants]
    found = [one.final if reference is None else one.comparisons[reference] for one in results]
    measures = {
        t("rouge.recall"): [one.recall for one in found],
        t("rouge.precision"): [one.precision for one in found],
        "F": [one.f_measure for one in found],
    }
    title = against(t("rouge.variant_chart"), result, reference)
    bars(title, [title_of(variant) for variant in variants], measures, ("", ""))


def _ranked_bars(base: alt.Chart, axis: str) -> Any:
    return base.mark_bar(color=BLUE, cornerRadiusEnd=3).encode(
        y=alt.Y("name:N", sort=AS_GIVEN, title=None, axis=alt.Axis(labelLimit=260)),
        x=alt.X("value:Q", title=axis, axis=alt.Axis(tickCount=6)),
        tooltip=["name:N", alt.Tooltip("value:Q", format=".4~g")],
    )


def ranking(title: str | None, values: Mapping[str, float], axis: str) -> None:
    columns = {"name": list(values), "value": [float(value) for value in values.values()]}
    chart(_ranked_bars, columns, title, axis, height=70 + 26 * len(values))


def _lines(base: alt.Chart, x_title: str, y_title: str) -> Any:
    legend = alt.Legend(orient="top", title=None, symbolType="stroke")
    return base.mark_line(strokeWidth=2.5).encode(
        x=alt.X("x:Q", title=x_title, axis=alt.Axis(tickMinStep=1)),
        y=alt.Y(
            "y:Q",
            title=y_title,
            axis=alt.Axis(tickCount=6),
        ),
        color=alt.Color("series:N", sort=AS_GIVEN, legend=legend),
        strokeDash=alt.StrokeDash("series:N", sort=AS_GIVEN, legend=legend),
        tooltip=["series:N", "x:Q", alt.Tooltip("y:Q", format=".4~g")],
    )


def lines(title: str, series: Mapping[str, Sequence[float]], axes: tuple[str, str], stride: int = 1) -> None:
    """Each series against 1, 2, 3, … times the stride."""
    points = {name: [(stride * at, y) for at, y in enumerate(values, 1)] for name, values in series.items()}
    lines_through(title, points, axes)


def lines_through(title: str, series: Mapping[str, Sequence[tuple[int, float]]], axes: tuple[str, str]) -> None:
    """Each series is its points."""
    columns = {
        "x": [x for points in series.values() for x, _ in points],
        "y": [float(y) for points in series.values() for _, y in points],
        "series": [name for name, points in series.items() for _ in points],
    }
    chart(_lines, columns, title, *axes)
