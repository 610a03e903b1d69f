"""A question on which tokens top-p keeps, and what the likeliest then has. Temperature or top-k may come first."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from metrics_core.language_models.next_token import likeliest_first
from metrics_core.language_models.sampling import Sampling, logits_of, sampling_distribution
from metrics_core.language_models.typed_distribution import read_probabilities
from metrics_core.support.caching import cached_property
from metrics_core.support.numerals import read_float
from metrics_core.support.rules import Between
from metrics_core.text.tokenizers import normalize
from metrics_core.tools.homework.calculator import Calculator, Formula, Route, Span, total
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Judged, Sheet, Step, Words, fixed

THRESHOLD = Between(0.01, 1)
DROPPED, UNHEATED, UNSCALED = (
    Slip("crossing_token_dropped"),
    Slip("probabilities_divided_by_t"),
    Slip("top_k_not_rescaled"),
)

Nucleus = dict[int, float]
"""By its index, likeliest first, the probability that each kept token has before top-p rescales it."""


@dataclass(frozen=True, eq=False)
class TopPQuestion(Question):
    probabilities: dict[str, float]
    threshold: float
    result: Sampling

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings("temperature", "top_k")
        given = read_probabilities("\n".join(record.references))
        threshold = THRESHOLD.check("top_p", read_float(record.candidate))
        logits = logits_of(np.array([*given.values()]))
        return cls(record, given, threshold, sampling_distribution(logits, top_p=threshold, **record.settings))

    @property
    def main_steps(self) -> list[str]:
        return ["kept", "kept_mass", "rescaled"]

    @cached_property
    def nucleus(self) -> Nucleus:
        return _nucleus(self.result)

    @cached_property
    def _mistaken(self) -> dict[Slip, Nucleus]:
        result, threshold = self.result, self.threshold
        found = {DROPPED: dict([*self.nucleus.items()][:-1])}
        if result.temperature != 1:  # Rescaling undoes a division of the probabilities.
            unheated = sampling_distribution(result.logits, 1, result.top_k, threshold)
            found[UNHEATED] = _nucleus(unheated)
        if result.top_k:
            uncut = sampling_distribution(result.logits, result.temperature, None, threshold)
            found[UNSCALED] = {at: p for at, p in _nucleus(uncut).items() if result.after_top_k[at]}
        return {slip: nucleus for slip, nucleus in found.items() if nucleus}

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet([self._kept_step(), self._mass_step(), self._rescaled_step()])

    def _kept_step(self) -> Step:
        names = list(self.probabilities)

        def named(indices: Iterable[int]) -> set[str]:
            return {normalize(names[at]).casefold() for at in indices}

        def judge(written: str) -> Judged | None:
            said = set(re.split(r"""[\s,;{}\[\]()"“”]+""", normalize(written).casefold())) - {""}
            if not said or said - named(range(len(names))):
                return None
            slips = tuple(slip for slip, kept in self._mistaken.items() if said == named(kept) != named(self.nucleus))
            return Judged(said == named(self.nucleus), len(said), slips)

        counts = {slip: fixed(len(kept)) for slip, kept in self._mistaken.items()}
        words = Words(" ".join(names[at] for at in self.nucleus), judge)
        return Step("kept", fixed(len(self.nucleus)), counts, Form.WORDS, words=words)

    def _mass_step(self) -> Step:
        def mass_of(kept: Nucleus) -> Formula:
            """Of as many tokens as the learner kept."""
            ranked = [*kept.values(), *np.sort(self.result.after_top_k)[::-1][len(kept) :].tolist()]
            return lambda value: math.fsum(ranked[: int(value("kept"))])

        def on_paper(keys: Calculator) -> Span:
            return total(self._line_by_line(keys)[: int(keys.step("kept").low)])

        return Step("kept_mass", mass_of(self.nucleus), self._after_earlier_slips(mass_of), routes=[on_paper])

    def _rescaled_step(self) -> Step:
        def share_of(kept: Nucleus) -> Formula:
            return lambda value: max(kept.values()) / value("kept_mass")

        def over(divisor: float) -> Route:
            return lambda keys: self._line_by_line(keys)[0] / divisor

        divisors = {Slip("divided_by_p"): self.threshold, Slip("not_rescaled"): 1}
        endings = {slip: fixed(max(self.nucleus.values()) / divisor) for slip, divisor in divisors.items()}
        return Step(
            "rescaled",
            share_of(self.nucleus),
            self._after_earlier_slips(share_of) | endings,
            routes=[lambda keys: self._line_by_line(keys)[0] / keys.step("kept_mass")],
            slip_routes={slip: [over(divisor)] for slip, divisor in divisors.items()},
        )

    def _after_earlier_slips(self, formula_of: Callable[[Nucleus], Formula]) -> dict[Slip, Formula]:
        """Those that change the probabilities which top-p starts from."""
        return {slip: formula_of(kept) for slip, kept in self._mistaken.items() if slip != DROPPED}

    def _line_by_line(self, keys: Calculator) -> list[Span]:
        """The probabilities that top-p starts from, likeliest first, as they are got on paper."""
        p = [keys.number(value) for value in sorted(self.probabilities.values(), reverse=True) if value]
        if (T := self.result.temperature) != 1:
            p = _rescaled([_heated(value, T) for value in p])
        return _rescaled(p[: np.count_nonzero(self.result.after_top_k)]) if self.result.top_k else p


def _nucleus(result: Sampling) -> Nucleus:
    return {at: float(result.after_top_k[at]) for at in likeliest_first(result.probabilities).tolist()}


def _heated(p: Span, T: float) -> Span:
    """As a power, or by way of the logit."""
    ways = (p ** (1 / T), (p.ln() / T).exp())
    return Span.around((end for way in ways for end in (way.low, way.high)), p.kept)


def _rescaled(weights: list[Span]) -> list[Span]:
    whole = total(weights)
    return [weight / whole for weight in weights]
