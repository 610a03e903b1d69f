"""The gradient's way back, through an RNN and through an LSTM."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal

from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, Node
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_DISTANCES = 8


def power_of_ten(log: float) -> str:
    return number(Decimal(10) ** Decimal(log), 3)


def flow_scene(logs: Mapping[str, Sequence[float]], clip: float) -> Scene:
    """`logs` has the RNN's log₁₀ norms by distance, and then the LSTM's."""
    story, length = Story(), len(next(iter(logs.values())))
    distances = sorted({round(length ** (at / (MOST_DISTANCES - 1))) for at in range(MOST_DISTANCES)})
    reach = max(1, *(abs(log) for own in logs.values() for log in own))
    rows, sheet = list[Node](), parts.columns()
    story.chapter(t("vanishing-gradients.way_back"), sheet)
    for distance in distances:
        here = [own[distance - 1] for own in logs.values()]
        bars = [
            parts.bar(abs(log) / reach / 2, "" if log > 0 else "fall", 0.5 + min(log, 0) / reach / 2) for log in here
        ]
        cells = [
            part for log, bar in zip(here, bars, strict=True) for part in (cell(power_of_ten(log)), cell(bar, "wide"))
        ]
        rows.append(row(words_cell(str(distance)), *cells))
        story.step(
            t("vanishing-gradients.distance", distance=distance, rnn=power_of_ten(here[0]), lstm=power_of_ten(here[1]))
        ).fill(cells)
    story.chapter(t("vanishing-gradients.verdict"))
    for name, own in logs.items():
        fate = "explodes" if own[-1] > math.log10(clip) else "vanishes" if own[-1] < -2 else "survives"
        values = {"name": name, "factor": number(10 ** (own[-1] / length), 3), "norm": power_of_ten(own[-1])}
        story.step(t(f"vanishing-gradients.{fate}", **values, clip=clip)).focus(rows[-1])
    head: list[Child] = [
        t("vanishing-gradients.steps_back"),
        *(part for name in logs for part in (name, t("vanishing-gradients.bar"))),
    ]
    sheet.add(parts.table(head, rows))
    return story.scene([(name, power_of_ten(own[-1])) for name, own in logs.items()])
