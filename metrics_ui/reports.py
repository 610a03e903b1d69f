"""An evaluation as CSV, XLSX or JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from metrics_core.tools.evaluation import Evaluation
from metrics_ui.exports import to_csv, to_xlsx


def _lines(evaluation: Evaluation) -> Iterator[list[Any]]:
    for index, system in enumerate(evaluation.results):
        frame = evaluation.to_frame(system)
        if not index:
            yield ["system", *frame.columns]
        yield from ([system, *row] for row in zip(*(frame[name].tolist() for name in frame), strict=True))


def _scores(evaluation: Evaluation) -> Iterator[list[Any]]:
    yield ["system", "metric", "score", "low", "high", "signature"]
    for system in evaluation.results:
        for metric, entry in evaluation.summary(system).items():
            yield [system, metric, entry["score"], *entry.get("interval", ("", "")), entry["signature"]]


def _json(evaluation: Evaluation) -> bytes:
    header, *rows = _lines(evaluation)
    scores = {system: evaluation.summary(system) for system in evaluation.results}
    lines = [dict(zip(header, row, strict=True)) for row in rows]
    return json.dumps({"scores": scores, "lines": lines}, ensure_ascii=False).encode()


REPORTS: dict[str, Callable[[Evaluation], bytes]] = {
    "csv": lambda evaluation: to_csv(_lines(evaluation)),
    "xlsx": lambda evaluation: to_xlsx({"scores": _scores(evaluation), "lines": _lines(evaluation)}),
    "json": _json,
}
