"""The settings of a typed question on attention or on an RNN's step."""

from metrics_core.support.rules import Whole
from metrics_core.tools.homework.kinds.attention import MOST_KEYS, SCORES
from metrics_ui.i18n import t
from metrics_ui.web.widgets import fields


def of_homework(topic: str) -> dict[str, object]:
    if topic == "rnn-step":
        names = {"columns": "W·x", "rows": "x·W"}
        order = fields.choice(
            "weights", t("homework.product_order"), list(names), "columns", names.__getitem__, width=180
        )
        return {"columns": order == "columns"}
    if topic == "attention":
        score = fields.choice(
            "score",
            t("attention.score"),
            list(SCORES.options),
            "scaled-dot",
            lambda name: t(f"attention.name_{name}"),
            width=180,
        )
        position = fields.whole("position", t("homework.mask_position"), 0, Whole(0, MOST_KEYS), width=300)
        return {"score": score} | ({"position": position} if position else {})
    return {}
