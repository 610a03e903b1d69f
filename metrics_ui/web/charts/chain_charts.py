"""The charts of the lessons on language models."""

import math
from typing import Any

import altair as alt

from metrics_core.language_models.chain_rule import Chain
from metrics_ui.i18n import t
from metrics_ui.web.charts.drawing import AS_GIVEN, BLUE, chart


def _falling_steps(base: alt.Chart) -> Any:
    return base.mark_bar(color=BLUE, minBandSize=1).encode(
        x=alt.X("token:N", sort=AS_GIVEN, title=None, axis=alt.Axis(labelAngle=0, labelOverlap=True)),
        y=alt.Y("before:Q", title="Σ ln P"),
        y2="after:Q",
        tooltip=["token:N", alt.Tooltip("after:Q", format=".4f", title="Σ ln P")],
    )


def running_log(chain: Chain) -> None:
    """Each word's bar is its own logarithm, hanging from the sum so far. It stops at a zero factor."""
    sums = [total for total in chain.log_sums if math.isfinite(total)]
    if sums:
        tokens = [f"{at + 1}. {factor.token}" for at, factor in enumerate(chain.factors[: len(sums)])]
        chart(_falling_steps, {"token": tokens, "before": [0.0, *sums[:-1]], "after": sums}, t("chain-rule.chart"))
