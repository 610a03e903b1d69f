"""Greedy, beam and exhaustive search: one algorithm, with a beam of 1, of k, and without limit."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models.chain_rule import sentence_probability
from metrics_core.language_models.next_token import LanguageModel
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.rules import Between, Flag, OneOf, Whole
from metrics_core.text.numbering import Tokens


def search(model: LanguageModel, k: int, max_length: int, shrink: bool) -> Iterator[Round]:
    """Each round makes every hypothesis one token longer, and keeps the k likeliest.

    With `shrink`, a hypothesis that has ended keeps its place, so the beam has one fewer from then on.
    """
    beam, finished = [Hypothesis(())], list[Hypothesis]()
    room = k
    for _ in range(max_length):
        extensions, examined = extend(model, beam, room, shrink)
        ranked = best_first(extensions)
        ended = [h for h in ranked[:room] if h.has_ended]
        finished += ended
        room = k - len(finished) if shrink else k
        beam = [h for h in ranked if not h.has_ended][:room]
        if len(finished) >= k and not can_win(beam, finished):
            beam = []
        yield Round(extensions, beam, ended, examined)
        if not beam:
            return


def extended(model: LanguageModel, h: Hypothesis, token: str, p: float) -> Hypothesis:
    """The chain rule, one factor further."""
    tokens = (*h.tokens, token)
    log_p = h.log_probability + math.log(p)
    has_ended = model.is_finished(tokens)
    return Hypothesis(tokens, (*h.factors, p), log_p, has_ended)


def extend(model: LanguageModel, beam: list[Hypothesis], room: int, shrink: bool) -> tuple[list[Hypothesis], int]:
    """The extensions that could reach the beam or come near it, and how many there are in all."""
    most = (room if shrink else 2 * room) + SHOWN_BEYOND_THE_BEAM
    distributions = model.next_tokens([h.tokens for h in beam])
    extensions = [
        extended(model, h, token, p)
        for h, distribution in zip(beam, distributions, strict=True)
        for token, p in distribution.top(most)
    ]
    return extensions, sum(int(np.count_nonzero(distribution.probabilities)) for distribution in distributions)


def can_win(beam: list[Hypothesis], finished: list[Hypothesis]) -> bool:
    """A hypothesis only gets less likely as it grows."""
    to_beat = max(h.log_probability for h in finished) + 1e-12
    return any(h.log_probability > to_beat for h in beam)


def best_first(
    hypotheses: Sequence[Hypothesis], score: Callable[[Hypothesis], float] = lambda h: h.log_probability
) -> list[Hypothesis]:
    """Rounded, so that 0.2 × 0.3 ties with 0.3 × 0.2; a tie keeps the order in which they were met."""
    return sorted(hypotheses, key=lambda h: -round(score(h), 12))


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
    has_ended: bool = False

    @property
    def probability(self) -> float:
        return sentence_probability(self.factors)


@dataclass(frozen=True)
class Round:
    """One token further. Of a large vocabulary, only the extensions that come near the beam are listed."""

    extensions: list[Hypothesis]
    """Parent by parent."""
    kept: list[Hypothesis]
    finished: list[Hypothesis]
    examined: int


@dataclass(frozen=True)
class Search:
    rounds: list[Round]
    normalization: str
    alpha: float

    def score(self, h: Hypothesis) -> float:
        penalty = LENGTH_PENALTIES[self.normalization]
        length = len(h.tokens)
        divisor = penalty(length, self.alpha)
        return h.log_probability / divisor

    @property
    def cut_short(self) -> list[Hypothesis]:
        """Still unfinished at the maximum length. They compete as they are."""
        return self.rounds[-2 if self.is_stranded else -1].kept

    @property
    def is_stranded(self) -> bool:
        """Nothing has ended, and a partial table does not say how the beam goes on."""
        return not self.rounds[-1].extensions and not any(one.finished for one in self.rounds)

    @property
    def results(self) -> list[Hypothesis]:
        return best_first([*(found for one in self.rounds for found in one.finished), *self.cut_short], self.score)

    @property
    def best(self) -> Hypothesis:
        return self.results[0]

    @property
    def examined(self) -> int:
        return sum(one.examined for one in self.rounds)

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.is_stranded:
            return (notice("stranded", prefix=excerpt(" ".join(self.best.tokens))),)
        return (notice("cut_short", length=len(self.rounds)),) if self.best in self.cut_short else ()


def beam_search(
    model: LanguageModel,
    width: int = 2,
    max_length: int | None = None,
    normalization: str = "none",
    alpha: float = 1.0,
    shrink: bool = True,
) -> Search:
    """Stops once `width` hypotheses have finished and no other is likelier. With `shrink`, each leaves the beam."""
    k, length = Whole(1, MAX_WIDTH).check("width", width), _length(model, max_length)
    ranking = OneOf(LENGTH_PENALTIES).spelled("normalization", normalization), Between(0, 10).check("alpha", alpha)
    return Search(list(search(model, k, length, Flag().check("shrink", shrink))), *ranking)


def greedy_search(model: LanguageModel, max_length: int | None = None) -> Search:
    return beam_search(model, 1, max_length)


def exhaustive_search(
    model: LanguageModel, max_length: int | None = None, normalization: str = "none", alpha: float = 1.0
) -> Search:
    length = _length(model, max_length)
    if (count := model.hypotheses_up_to(length)) > MAX_EXHAUSTIVE:
        written = f"{count:,}" if count < 10**12 else f"{str(count)[0]}×10^{len(str(count)) - 1}"
        raise InputError("too_many_hypotheses", count=written, limit=MAX_EXHAUSTIVE)
    return beam_search(model, MAX_WIDTH, max_length, normalization, alpha)


def _length(model: LanguageModel, max_length: int | None) -> int:
    return model.usual_length if max_length is None else Whole(1, MAX_LENGTH).check("max_length", max_length)
