"""Greedy, beam and exhaustive search: one algorithm, with a beam of 1, of k, and without limit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.next_token import LanguageModel
from metrics_core.support.messages import InputError, Notice, notice
from metrics_core.support.rules import Between, Flag, OneOf, Whole
from metrics_core.text.numbering import Tokens

MAX_WIDTH, MAX_LENGTH, MAX_EXHAUSTIVE = 100_000, 100, 100_000
SHOWN_BEYOND_THE_BEAM = 2

LENGTH_PENALTIES: dict[str, Callable[[int, float], float]] = {
    "none": lambda length, alpha: 1,
    "length": lambda length, alpha: length**alpha,
    "gnmt": lambda length, alpha: ((5 + length) / 6) ** alpha,
}
"""What a finished hypothesis's log probability is divided by."""


@dataclass(frozen=True)
class Hypothesis:
    tokens: Tokens
    factors: tuple[float, ...] = ()
    log_probability: float = 0.0

    @property
    def probability(self) -> float:
        return math.prod(self.factors)

    def extended(self, token: str, probability: float) -> "Hypothesis":
        return Hypothesis(
            (*self.tokens, token), (*self.factors, probability), self.log_probability + math.log(probability)
        )


@dataclass(frozen=True)
class Round:
    """One token further. Of a large vocabulary, only the extensions that come near the beam are listed."""

    extensions: list[Hypothesis]
    """Parent by parent."""
    kept: list[Hypothesis]
    finished: list[Hypothesis]
    width: int
    examined: int


@dataclass(frozen=True)
class Search:
    rounds: list[Round]
    normalization: str
    alpha: float

    def score(self, hypothesis: Hypothesis) -> float:
        return hypothesis.log_probability / LENGTH_PENALTIES[self.normalization](len(hypothesis.tokens), self.alpha)

    @property
    def cut_short(self) -> list[Hypothesis]:
        """Still unfinished at the maximum length. They compete as they are."""
        return self.rounds[-1].kept

    @property
    def results(self) -> list[Hypothesis]:
        return _best_first([*(found for one in self.rounds for found in one.finished), *self.cut_short], self.score)

    @property
    def best(self) -> Hypothesis:
        return self.results[0]

    @property
    def examined(self) -> int:
        return sum(one.examined for one in self.rounds)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (notice("cut_short", length=len(self.rounds)),) if self.best in self.cut_short else ()


def _best_first(hypotheses: Sequence[Hypothesis], score: Callable[[Hypothesis], float]) -> list[Hypothesis]:
    """Rounded, so that 0.2 × 0.3 ties with 0.3 × 0.2; a tie keeps the order in which they were met."""
    return sorted(hypotheses, key=lambda hypothesis: -round(score(hypothesis), 12))


def beam_search(
    model: LanguageModel,
    width: int = 2,
    max_length: int | None = None,
    normalization: str = "none",
    alpha: float = 1.0,
    shrink: bool = True,
) -> Search:
    """Stops once `width` hypotheses have finished and no other is likelier. With `shrink`, each leaves the beam."""
    Whole(1, MAX_WIDTH).check("width", width)
    length = model.usual_length if max_length is None else Whole(1, MAX_LENGTH).check("max_length", max_length)
    ranking = OneOf(LENGTH_PENALTIES).spelled("normalization", normalization), Between(0, 10).check("alpha", alpha)
    shrink = Flag().check("shrink", shrink)
    beam, done, rounds = [Hypothesis(())], 0, list[Round]()
    best_finished = -math.inf
    while beam and len(rounds) < length:
        room = width - done if shrink else width
        distributions = model.next_tokens([hypothesis.tokens for hypothesis in beam])
        listed = (room if shrink else 2 * room) + SHOWN_BEYOND_THE_BEAM
        extensions = [
            hypothesis.extended(token, probability)
            for hypothesis, distribution in zip(beam, distributions, strict=True)
            for token, probability in distribution.top(listed)
        ]
        ranked = _best_first(extensions, lambda hypothesis: hypothesis.log_probability)
        finished = [found for found in ranked[:room] if model.is_finished(found.tokens)]
        done += len(finished)
        going_on = [found for found in (ranked[:room] if shrink else ranked) if not model.is_finished(found.tokens)]
        best_finished = max([best_finished, *(found.log_probability for found in finished)])
        can_still_win = going_on and going_on[0].log_probability > best_finished + 1e-12
        beam = going_on[:room] if done < width or can_still_win else []
        examined = sum(int(np.count_nonzero(distribution.probabilities)) for distribution in distributions)
        rounds.append(Round(extensions, beam, finished, room, examined))
    return Search(rounds, *ranking)


def greedy_search(model: LanguageModel, max_length: int | None = None) -> Search:
    return beam_search(model, 1, max_length)


def exhaustive_search(
    model: LanguageModel, max_length: int | None = None, normalization: str = "none", alpha: float = 1.0
) -> Search:
    length = model.usual_length if max_length is None else Whole(1, MAX_LENGTH).check("max_length", max_length)
    if (count := model.hypotheses_up_to(length)) > MAX_EXHAUSTIVE:
        written = f"{count:,}" if count < 10**12 else f"{str(count)[0]}×10^{len(str(count)) - 1}"
        raise InputError("too_many_hypotheses", count=written, limit=MAX_EXHAUSTIVE)
    return beam_search(model, MAX_WIDTH, max_length, normalization, alpha)
