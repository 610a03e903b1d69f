"""A lesson's call to the core. Long texts wait their turn, like any other heavy work."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from metrics_core.scoring.catalogue import SentenceResult, marked_title, sentence_score
from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress
from metrics_ui import costs
from metrics_ui.i18n import t
from metrics_ui.web.shell import jobs

TOO_LONG = ("too_many_pairs", "matrix_too_large", "too_long_for_metric")
"""The codes of a metric's own limits."""
T = TypeVar("T", bound=SentenceResult)


def score(metric: str, candidate: str, references: Sequence[str], **arguments: Any) -> Any:
    """As `mc.sentence_score`."""
    return jobs.remembered(
        f"score/{metric}",
        (candidate, tuple(references), repr(arguments)),
        t("corpus.scoring"),
        lambda _: with_notices(sentence_score(metric, candidate, references, **arguments)),
        lambda: costs.of_pair(metric, candidate, references, **arguments),
    )


def with_notices(result: T) -> T:
    """A notice may score the texts again, for the textbook's value, so it belongs in the same turn."""
    _ = result.notices
    return result


def all_that_fit(
    arguments: Mapping[str, Mapping[str, Any]], candidates: Sequence[str], references: Sequence[str]
) -> tuple[dict[str, list[Any]], list[str]]:
    """By each metric's title, every candidate's result; and the metrics for which the texts are too long."""

    def work(progress: Progress) -> tuple[dict[str, list[Any]], list[str]]:
        scores, left_out = {}, []
        for done, (metric, own) in enumerate(arguments.items()):
            progress(done / len(arguments))
            try:
                scores[marked_title(metric)] = [sentence_score(metric, text, references, **own) for text in candidates]
            except InputError as error:
                if error.code not in TOO_LONG:
                    raise
                left_out.append(metric)
        return scores, left_out

    def cost() -> costs.Cost:
        each = (costs.of_pair(name, text, references, **own) for name, own in arguments.items() for text in candidates)
        return sum(each, costs.FREE)

    return jobs.remembered("scores", repr((arguments, candidates, references)), t("corpus.scoring"), work, cost)
