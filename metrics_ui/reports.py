"""An evaluation as CSV, XLSX or JSON."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from metrics_core.scoring.catalogue import sacrebleu_signature
from metrics_core.tools.evaluation import Evaluation, departures_from_sacrebleu
from metrics_ui.exports import to_csv, to_xlsx

QUOTED = "sacreBLEU"


@dataclass(frozen=True)
class Report:
    evaluation: Evaluation
    quotable: Evaluation | None = None
    """BLEU as sacreBLEU computes it, which is reported as papers quote it: on 0–100."""
    baseline: str | None = None
    """The system that the others are tested against."""

    def figures(self, system: str) -> dict[str, dict[str, Any]]:
        """By metric, the one to quote first. The page shows these, and the downloads hold them."""
        figures = {}
        if self.quotable:
            quoted = figures[QUOTED] = self._figures(self.quotable, system, 100)["bleu"]
            quoted["signature"] = sacrebleu_signature(self.quotable.results[system]["bleu"])
            quoted["notices"] += map(str, departures_from_sacrebleu(self.quotable.texts))
        return figures | self._figures(self.evaluation, system, 1)

    def _figures(self, evaluation: Evaluation, system: str, out_of: int) -> dict[str, dict[str, Any]]:
        entries = evaluation.summary(system)
        for metric, entry in entries.items():
            entry |= {"score": out_of * entry["score"], "out_of": out_of}
            if "interval" in entry:
                entry["interval"] = [out_of * end for end in entry["interval"]]
            if self.baseline is not None and self.baseline != system:
                test = evaluation.test(self.baseline, system, metric)
                entry |= {"baseline": self.baseline, "difference": out_of * test.difference, "p_value": test.p_value}
                entry["better"] = evaluation.better(self.baseline, system, metric)
                entry["difference_interval"] = [out_of * end for end in test.interval]
        return entries


def _lines(evaluation: Evaluation) -> Iterator[list[Any]]:
    for index, system in enumerate(evaluation.results):
        frame = evaluation.to_frame(system)
        if not index:
            yield ["system", *frame.columns]
        yield from ([system, *row] for row in zip(*(frame[name].tolist() for name in frame), strict=True))


def _scores(report: Report) -> Iterator[list[Any]]:
    test = ["baseline", "difference", "difference_low", "difference_high", "p_value"]
    yield ["system", "metric", "score", "low", "high", "signature", "out_of", *test, "notices"]
    for system in report.evaluation.results:
        for metric, entry in report.figures(system).items():
            yield [
                *(
                    system,
                    metric,
                    entry["score"],
                    *entry.get("interval", ("", "")),
                    entry["signature"],
                    entry["out_of"],
                ),
                *(entry.get("baseline"), entry.get("difference"), *entry.get("difference_interval", ("", ""))),
                *(entry.get("p_value"), " ".join(entry["notices"])),
            ]


def scores_csv(report: Report) -> bytes:
    return to_csv(_scores(report))


def _json(report: Report) -> bytes:
    header, *rows = _lines(report.evaluation)
    scores = {system: report.figures(system) for system in report.evaluation.results}
    lines = [dict(zip(header, row, strict=True)) for row in rows]
    return json.dumps({"scores": scores, "lines": lines}, ensure_ascii=False).encode()


REPORTS: dict[str, Callable[[Report], bytes]] = {
    "csv": lambda report: to_csv(_lines(report.evaluation)),
    "xlsx": lambda report: to_xlsx({"scores": _scores(report), "lines": _lines(report.evaluation)}),
    "json": _json,
}
