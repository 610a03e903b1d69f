"""Every choice that changes a score. The defaults are the `textbook` convention."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar

from metrics_core.metrics.bleu import SMOOTHINGS, constant_of, weights_of
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, OneOf, Rule, Whole, listed
from metrics_core.support.version import __version__
from metrics_core.text.tokenization import Tokenization, TokenizerName

MAX_ORDER = 9
WEIGHT_RULES = ("uniform", "halving")
_SMOOTHINGS = OneOf(
    tuple(SMOOTHINGS),
    (("exponential", "exp"), ("method0", "tiny"), ("method1", "floor"), ("method2", "add-k"), ("method3", "exp")),
)


class Weights(Rule):
    """One weight for each order, or the name of a rule."""

    def check(self, name: str, value: Any) -> str | tuple[float, ...]:
        if isinstance(value, str):
            return OneOf(WEIGHT_RULES).check(name, value)
        weights = tuple(Between(0, 100).check(name, weight) for weight in listed(name, value))
        if not any(weights) or len(weights) > MAX_ORDER:
            raise InputError("unusable_weights", limit=MAX_ORDER)
        return weights


@dataclass(frozen=True, kw_only=True)
class Settings(Tokenization):
    """Those of one family of metrics."""

    title: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class BleuSettings(Settings):
    title = "BLEU"

    max_order: Annotated[int, Whole(1, MAX_ORDER)] = 4
    weights: Annotated[str | tuple[float, ...], Weights()] = "uniform"
    """`uniform` is 1/N and `halving` is 1/2^n."""
    reference_length: Annotated[str, OneOf(("closest", "shortest", "closest-longer"))] = "closest"
    brevity_penalty: Annotated[str, OneOf(("exponential", "linear", "none"))] = "exponential"
    empty_order: Annotated[str, OneOf(("rescale", "omit", "zero", "one"))] = "rescale"
    """An order with no n-grams: `rescale` shares its weight out, `omit` drops it, `zero` scores 0,
    and `one` pretends that each line has at least one n-gram."""
    smoothing: Annotated[str, _SMOOTHINGS] = "none"
    smoothing_value: Annotated[float, Between(0, 100)] | None = None

    @property
    def order_weights(self) -> tuple[float, ...]:
        return weights_of(self.weights, self.max_order)

    @property
    def smoothing_constant(self) -> float:
        return constant_of(self.smoothing, self.smoothing_value)


@dataclass(frozen=True, kw_only=True)
class RougeSettings(Settings):
    title = "ROUGE"

    beta: Annotated[float, Between(0, 1000)] = 1.0
    multi_reference: Annotated[str, OneOf(("best", "best-recall", "pooled"))] = "best"
    sentence_split: Annotated[str, OneOf(("punctuation", "newline"))] = "punctuation"
    """For ROUGE-Lsum."""
    weight: Annotated[float, Between(1, 10)] = 1.2
    """The exponent in ROUGE-W's f(k) = k^weight."""
    max_skip: Annotated[int, Whole(0, 10_000)] | None = None
    """The most words between the two of a skip-bigram."""


@dataclass(frozen=True, kw_only=True)
class ChrfSettings(Settings):
    title = "chrF"

    tokenizer: TokenizerName = "char"
    char_order: Annotated[int, Whole(1, MAX_ORDER)] = 6
    word_order: Annotated[int, Whole(0, MAX_ORDER)] = 0
    """2 makes it chrF++."""
    beta: Annotated[float, Between(0, 1000)] = 2.0
    averaging: Annotated[str, OneOf(("precision-recall", "f"))] = "precision-recall"
    """Average P and R over the orders that exist and then take F, or average the F of every order (`f`)."""


@dataclass(frozen=True, kw_only=True)
class WerSettings(Settings):
    title = "WER"

    substitution_cost: Annotated[int, Whole(1, 2)] = 1
    """At 2, a substitution is just a deletion and an insertion."""


@dataclass(frozen=True, kw_only=True)
class CerSettings(WerSettings):
    title = "CER"

    tokenizer: TokenizerName = "char+space"


@dataclass(frozen=True, kw_only=True)
class TerSettings(Settings):
    title = "TER"

    band: Annotated[int, Whole(0, 1000)] = 0
    """How far from the matrix's diagonal an alignment may stray. 0 sets no limit."""


def signature(metric: str, preset: str, settings: Tokenization, references: str) -> str:
    """Everything needed to get the same number again, under the names that the functions take."""

    def written(value: object) -> str:
        if isinstance(value, tuple):
            return ",".join(map(written, value))
        return f"{value:.12g}" if isinstance(value, float) else str(value).lower()

    chosen = [f"{field.name}:{written(getattr(settings, field.name))}" for field in fields(settings)]
    return "|".join([metric, f"preset:{preset}", f"nrefs:{references}", *chosen, f"version:{__version__}"])
