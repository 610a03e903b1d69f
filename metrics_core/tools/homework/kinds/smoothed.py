"""Questions on P(an n-gram's last word | the others), by interpolation or by Kneser-Ney."""

import math
from collections.abc import Mapping, Sequence
from itertools import dropwhile, pairwise
from typing import Any, ClassVar, Self

from metrics_core.language_models.next_token import END, START
from metrics_core.language_models.ngram_settings import Weights
from metrics_core.language_models.smoothing import Evidence
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Tokens
from metrics_core.tools.homework.calculator import Formula, Route, Value, total
from metrics_core.tools.homework.kinds.conditional import CountingQuestion
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Record
from metrics_core.tools.homework.sheet import Form, Sheet, Step, fixed


class SmoothedQuestion(CountingQuestion):
    setting: ClassVar[str]
    """The one that a question states."""
    highest_order: ClassVar[int]

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings(cls.setting)
        return super().read(record)

    @classmethod
    def refuse(cls, ngram: Tokens, settings: Mapping[str, Any]) -> None:
        if not 2 <= len(ngram) <= cls.highest_order:
            code = "not_a_bigram" if cls.highest_order == 2 else "ngram_length"
            raise InputError(code, count=len(ngram), most=cls.highest_order)
        words = list(dropwhile(START.__eq__, ngram[:-1] if ngram[-1] == END else ngram))
        if not words or {START, END} & {*words}:
            raise InputError("misplaced_symbol")

    @cached_property
    def orders(self) -> list[Evidence]:
        return self.model.orders(self.model.encoded([self.ngram]))

    @property
    def answer(self) -> float:
        return float(self.model.estimate(self.model.encoded([self.ngram]))[0])

    @cached_property
    def alone(self) -> Evidence:
        """The last word's plain count, among all the tokens that are predicted."""
        return self.model.evidence(self.model.encoded([self.ngram[-1:]]))


class InterpolationQuestion(SmoothedQuestion):
    smoothing, setting, highest_order = "interpolation", "lambdas", 5

    @classmethod
    def refuse(cls, ngram: Tokens, settings: Mapping[str, Any]) -> None:
        super().refuse(ngram, settings)
        lambdas = Weights().check("lambdas", settings.get("lambdas", ()))
        if len(lambdas) != len(ngram) or not math.isclose(sum(lambdas), 1, abs_tol=1e-6):
            raise InputError("one_weight_an_order", order=len(ngram))

    @property
    def lambdas(self) -> Sequence[float]:
        return self.model.lambdas[1:]

    @property
    def has_unseen_context(self) -> bool:
        return not self.orders[-1].context_count[0]

    @property
    def main_steps(self) -> list[str]:
        return [*(f"estimate{n}" for n in range(1, len(self.ngram))), "interpolated"]

    @cached_property
    def sheet(self) -> Sheet:
        steps = []
        for n, seen in enumerate(self.orders, start=1):
            count = Step("gram_count", fixed(seen.count[0]), form=Form.COUNT, which=n)
            below = self._history_count(n) if n > 1 else self._token_total()
            steps += [count, below, Step("estimate", _ratio(count.name, below.name), form=Form.SHARE, which=n)]
        return Sheet([*steps, self._mixture()])

    def _token_total(self) -> Step:
        N, words = self.alone.context_count[0], self._corpus_size
        totals = {"": words, "a start symbol": N + (N - words)}
        totals["every start symbol"] = N + (N - words) * (len(self.ngram) - 1)
        slips = {Slip("other_token_total", way): fixed(size) for way, size in totals.items()}
        return Step("token_total", fixed(N), slips, Form.COUNT)

    def _history_count(self, n: int) -> Step:
        slips = {Slip("divided_by_word_count"): fixed(self.alone.count[0])}
        return Step("history_count", fixed(self.orders[n - 1].context_count[0]), slips, Form.COUNT, n)

    def _mixture(self) -> Step:
        order, lambdas = len(self.ngram), self.lambdas
        right, reverse, equal = map(self._in_force, (lambdas, lambdas[::-1], [1 / order] * order))
        wrong = {
            Slip("weights_reversed"): reverse,
            Slip("weights_ignored"): equal,
            Slip("weights_ignored", "summed"): [1.0] * order,
        }
        if self.has_unseen_context:
            wrong[Slip("weight_lost")] = list(lambdas)
        slips = {slip: _mixed(weights) for slip, weights in wrong.items()}
        routes = {slip: [_term_by_term(weights)] for slip, weights in wrong.items()}
        return Step(
            "interpolated", _mixed(right), slips, Form.SHARE, None, [_term_by_term(right)], routes, true=self.answer
        )

    def _in_force(self, lambdas: Sequence[float]) -> list[float]:
        """An order that has never seen the context gives its weight to the others."""
        kept = [weight * bool(seen.context_count[0]) for weight, seen in zip(lambdas, self.orders, strict=True)]
        return [weight / (sum(kept) or 1) for weight in kept]


class KneserNeyQuestion(SmoothedQuestion):
    """For a bigram, as textbooks have it: the continuation probability is not discounted in its turn."""

    smoothing, setting, highest_order = "kneser-ney", "discount", 2
    conventions: ClassVar[Mapping[str, Any]] = {"uniform_base": False}

    @property
    def main_steps(self) -> list[str]:
        return ["backoff_weight", "continuation", "kneser_ney"]

    @cached_property
    def sheet(self) -> Sheet:
        def formula(value: Value) -> float:
            return value("discounted") + value("backoff_weight") * value("continuation")

        routes: list[Route] = [lambda k: k.step("discounted") + k.step("backoff_weight") * k.step("continuation")]
        final = Step("kneser_ney", formula, form=Form.SHARE, routes=routes, true=self.answer)
        return Sheet([*self._discounting(), *self._continuing(), final])

    def _discounting(self) -> list[Step]:
        seen, d = self.orders[1], self.model.settings.discount

        def kept(taken: float, least: float = 0) -> Formula:
            return lambda value: _share(max(value("ngram_count") - taken, least), value("context_count"))

        def freed(value: Value) -> float:
            return d * value("followers") / value("context_count") if value("context_count") else 1

        slips = {Slip("not_discounted"): kept(0), Slip("count_below_zero"): kept(d, least=-d)}
        every_time = {Slip("followers_as_tokens"): fixed(seen.context_count[0])}
        routes: list[Route] = [
            lambda keys: d / keys.step("context_count") * keys.step("followers"),
            lambda keys: d * keys.step("followers") / keys.step("context_count"),
        ]
        return [
            Step("ngram_count", fixed(seen.count[0]), form=Form.COUNT),
            Step("context_count", fixed(seen.context_count[0]), form=Form.COUNT),
            Step("followers", fixed(seen.followers[0]), every_time, Form.COUNT),
            Step("discounted", kept(d), slips),
            Step("backoff_weight", freed, form=Form.SHARE, routes=routes),
        ]

    def _continuing(self) -> list[Step]:
        continued, count, N = self.orders[0], self.alone.count[0], self.alone.context_count[0]
        after = self.model.evidence(self.model.encoded([self.ngram[::-1]])).followers[0]
        inner = {pair for words in self.model.tokenize_all(self.corpus) for pair in pairwise(words)}
        counts = {Slip("continuations_as_tokens"): fixed(count), Slip("followers_for_predecessors"): fixed(after)}
        totals = {Slip("pairs_as_tokens"): fixed(N), Slip("pairs_without_symbols"): fixed(len(inner))}
        plain = {
            Slip("plain_unigram"): fixed(count / N),
            Slip("plain_unigram", "words alone"): fixed(count / self._corpus_size),
        }
        return [
            Step("continuations", fixed(continued.count[0]), counts, Form.COUNT),
            Step("pair_types", fixed(continued.context_count[0]), totals, Form.COUNT),
            Step("continuation", _ratio("continuations", "pair_types"), plain, Form.SHARE),
        ]


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0


def _ratio(part: str, whole: str) -> Formula:
    return lambda value: _share(value(part), value(whole))


def _mixed(weights: Sequence[float]) -> Formula:
    return lambda value: sum(weight * value(f"estimate{n}") for n, weight in enumerate(weights, start=1))


def _term_by_term(weights: Sequence[float]) -> Route:
    return lambda keys: total(weight * keys.step(f"estimate{n}") for n, weight in enumerate(weights, start=1))
