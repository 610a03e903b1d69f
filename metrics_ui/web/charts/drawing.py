"""Draws Altair charts. Building one costs more than a whole page may, so each is built once and sent new data."""

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import altair as alt
import pandas  # noqa: F401  Altair uses it unasked, and fails if another thread is halfway through importing it.
import pyarrow as pa
import streamlit as st

from metrics_ui.i18n import language
from metrics_ui.scenes.output.charts import chart_scene
from metrics_ui.web.shell import page

BLUE, VIOLET, GREY = "#3d78e6", "#b07ae0", "#8a94a6"
"""Green and orange are kept for matched and clipped."""

AS_GIVEN = alt.EncodingSortField("row", op="min")
"""The order of names on an axis or in a legend. With `sort=None` they would keep the order of the previous data."""

Design = Callable[..., Any]
"""Given an empty chart and any options, returns the Altair chart."""


@lru_cache(maxsize=256)
def _spec(design: Design, lang: str, options: tuple[Hashable, ...]) -> dict[str, Any]:
    chart = design(alt.Chart(alt.NamedData("rows")), *options)
    chart = chart.configure_axis(labelFontSize=13, titleFontSize=13).configure_legend(labelFontSize=13, labelLimit=0)
    spec: dict[str, Any] = chart.to_dict(validate=False)
    del spec["data"]
    spec["config"].pop("view", None)
    return spec


def chart(
    design: Design, columns: Mapping[str, Sequence[Any] | Any], title: str | None, *options: Hashable, height: int = 280
) -> None:
    if title:
        st.header(title, anchor=False)
    spec = copy.copy(_spec(design, language.get(), options))
    table = pa.table(dict(columns))
    table = table.append_column("row", pa.array(range(len(table)), pa.int32()))
    name = title or str(options[0])
    if (recorded := page.current().recorded) is not None:
        recorded.append((chart_scene(name, spec, table.to_pylist()), ""))
    else:
        st.vega_lite_chart(table, spec, width="stretch", height=height, alt=name)
