"""Several systems under several metrics, with their uncertainty: what the page and the command both report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from metrics_core.scoring.catalogue import corpus_scores
from metrics_core.scoring.resampling import SAMPLES, SEED, middle_95, resampled_scores
from metrics_core.scoring.result import Result
from metrics_core.scoring.rouge import Rouge
from metrics_core.scoring.significance import PairedTest
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import Notice, notice
from metrics_core.support.progress import Progress, part_of
from metrics_core.tools.files.aligned import Aligned

if TYPE_CHECKING:
    import pandas as pd

Request = tuple[Sequence[str], Mapping[str, Any]]
"""Some metrics of one family, with their preset and settings."""


@dataclass(frozen=True, eq=False)
class Evaluation:
    texts: Aligned
    results: dict[str, dict[str, Result[Any]]]
    """By system, then by metric."""
    samples: dict[tuple[str, str], Floats]

    def interval(self, system: str, metric: str) -> tuple[float, float]:
        return middle_95(self.samples[system, metric])

    def test(self, a: str, b: str, metric: str) -> PairedTest:
        return PairedTest(
            self.results[a][metric], self.results[b][metric], self.samples[b, metric] - self.samples[a, metric]
        )

    def better(self, a: str, b: str, metric: str) -> str | None:
        """The name of the system with the better score, or None for a tie."""
        return {"a": a, "b": b, None: None}[self.test(a, b, metric).better]

    def notices(self, system: str, metric: str) -> list[Notice]:
        """A result counts the lines that it was given. These name each line as its file does."""
        numbers = self.texts.line_numbers
        return list(self.texts.notices) + [
            Notice(found.code, {**found.values, "line": numbers[line - 1]})
            if isinstance(line := found.values.get("line"), int)
            else found
            for found in self.results[system][metric].notices
        ]

    def summary(self, system: str) -> dict[str, dict[str, Any]]:
        """By metric, ready for JSON."""
        entries = {}
        for metric, result in self.results[system].items():
            entry: dict[str, Any] = {"score": result.score, "signature": result.signature}
            if isinstance(result, Rouge):
                entry |= {"precision": result.precision, "recall": result.recall}
            if self.samples:
                entry["interval"] = self.interval(system, metric)
            entries[metric] = entry | {"notices": [str(found) for found in self.notices(system, metric)]}
        return entries

    def to_frame(self, system: str, lines: Sequence[int] | None = None) -> "pd.DataFrame":
        """A row for each line, or for each of those at these indices: its scores and its texts."""
        import pandas as pd

        columns: dict[str, Any] = {"line": self.texts.line_numbers}
        columns |= {metric: result.line_scores for metric, result in self.results[system].items()}
        columns["candidate"] = self.texts.systems[system]
        for number, texts in enumerate(self.texts.references.values(), 1):
            columns[f"reference{number if number > 1 else ''}"] = texts
        return pd.DataFrame(
            columns if lines is None else {name: [cells[at] for at in lines] for name, cells in columns.items()}
        )


def evaluate(
    texts: Aligned,
    requests: Sequence[Request],
    samples: int = SAMPLES,
    seed: int = SEED,
    progress: Progress | None = None,
) -> Evaluation:
    """With no samples there are no intervals."""
    jobs = [(system, *request) for system in texts.systems for request in requests]
    results: dict[str, dict[str, Result[Any]]] = {system: {} for system in texts.systems}
    references = texts.references_by_line
    for index, (system, metrics, settings) in enumerate(jobs):
        report = part_of(progress, index, len(jobs) + 1)
        results[system] |= corpus_scores(metrics, texts.systems[system], references, progress=report, **settings)
    if not samples:
        return Evaluation(texts, results, {})
    flat = {(system, metric): result for system, found in results.items() for metric, result in found.items()}
    scores = resampled_scores(list(flat.values()), samples, seed, part_of(progress, len(jobs), len(jobs) + 1))
    return Evaluation(texts, results, dict(zip(flat, scores, strict=True)))


def sacrebleu_arguments(preset: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    """For the BLEU that papers quote: of the reader's settings, only those that sacreBLEU itself has.

    >>> sacrebleu_arguments("textbook", {"tokenizer": "ko-mecab", "stem": True})
    {'preset': 'sacrebleu', 'tokenizer': 'ko-mecab'}
    """
    arguments: dict[str, Any] = {"preset": "sacrebleu"}
    # Under another preset, a tokenizer is passed on only if the language calls for it.
    tokenizers = ("ko-mecab", "zh", "char", "intl", *(["whitespace"] if preset == "sacrebleu" else []))
    if changes.get("tokenizer") in tokenizers:
        arguments["tokenizer"] = changes["tokenizer"]
    if preset == "sacrebleu" and "lowercase" in changes:
        arguments["lowercase"] = changes["lowercase"]
    return arguments


def departures_from_sacrebleu(texts: Aligned) -> list[Notice]:
    """Why the tool itself could give another score for these files."""
    by_line = zip(texts.line_numbers, zip(*texts.references.values(), strict=True), strict=True)
    partly_blank = [line for line, references in by_line if len({bool(text.strip()) for text in references}) > 1]
    return [notice("blank_references", count=len(partly_blank), line=partly_blank[0])] if partly_blank else []
