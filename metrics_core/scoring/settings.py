"""Every choice that changes a score. The defaults are the `textbook` convention."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import Between, Flag, OneOf, Rule, Whole, listed
from metrics_core.support.version import __version__
from metrics_core.text.tokenization import Tokenization
from metrics_core.text.tokenizers import TOKENIZERS

MAX_ORDER = 9
WEIGHT_RULES = ("uniform", "halving")
DEFAULT_SMOOTHING_VALUES = {"floor": 0.1, "add-k": 1.0, "add-k-all": 1.0}


@dataclass(frozen=True, kw_only=True)
class BleuSettings(Tokenization):
    max_order: int = 4
    weights: str | tuple[float, ...] = "uniform"
    """One weight for each order, or a rule: `uniform` is 1/N and `halving` is 1/2^n."""
    reference_length: str = "closest"
    brevity_penalty: str = "exponential"
    empty_order: str = "rescale"
    """An order with no n-grams: `rescale` shares its weight out, `omit` drops it, `zero` scores 0,
    and `one` pretends that each line has at least one n-gram."""
    smoothing: str = "none"
    smoothing_value: float | None = None

    @property
    def order_weights(self) -> tuple[float, ...]:
        orders = range(1, self.max_order + 1)
        if isinstance(self.weights, str):
            return tuple(1 / self.max_order if self.weights == "uniform" else 1 / 2**n for n in orders)
        return self.weights

    @property
    def smoothing_constant(self) -> float:
        usual = DEFAULT_SMOOTHING_VALUES.get(self.smoothing, 0.0)
        return usual if self.smoothing_value is None else self.smoothing_value


@dataclass(frozen=True, kw_only=True)
class RougeSettings(Tokenization):
    beta: float = 1.0
    multi_reference: str = "best"
    sentence_split: str = "punctuation"
    """For ROUGE-Lsum."""
    weight: float = 1.2
    """The exponent in ROUGE-W's f(k) = k^weight."""
    max_skip: int | None = None
    """The most words between the two of a skip-bigram."""


@dataclass(frozen=True, kw_only=True)
class ChrfSettings(Tokenization):
    tokenizer: str = "char"
    char_order: int = 6
    word_order: int = 0
    """2 makes it chrF++."""
    beta: float = 2.0
    averaging: str = "precision-recall"
    """Average P and R over the orders that exist and then take F, or average the F of every order (`f`)."""


RULES: dict[str, Rule] = {
    "tokenizer": OneOf(tuple(TOKENIZERS)),
    "lowercase": Flag(),
    "normalize": Flag(),
    "stem": Flag(),
    "max_order": Whole(1, MAX_ORDER),
    "reference_length": OneOf(("closest", "shortest", "closest-longer")),
    "brevity_penalty": OneOf(("exponential", "linear", "none")),
    "empty_order": OneOf(("rescale", "omit", "zero", "one")),
    "smoothing": OneOf(("none", "floor", "add-k", "exp", "add-k-all", "tiny")),
    "smoothing_value": Between(0, 100),
    "beta": Between(0, 1000),
    "multi_reference": OneOf(("best", "best-recall", "pooled")),
    "sentence_split": OneOf(("punctuation", "newline")),
    "weight": Between(1, 10),
    "max_skip": Whole(0, 10_000),
    "char_order": Whole(1, MAX_ORDER),
    "word_order": Whole(0, MAX_ORDER),
    "averaging": OneOf(("precision-recall", "f")),
}
OPTIONAL = {"smoothing_value", "max_skip"}
OTHER_NAMES = {
    ("tokenizer", "none"): "whitespace",
    ("smoothing", "exponential"): "exp",
    ("smoothing", "method0"): "tiny",
    ("smoothing", "method1"): "floor",
    ("smoothing", "method2"): "add-k",
    ("smoothing", "method3"): "exp",
}

S = TypeVar("S", bound=Tokenization)


def overridden(settings: S, overrides: Mapping[str, Any]) -> S:
    """The settings with the caller's changes, each of them checked."""
    if not overrides:
        return settings
    known = [field.name for field in fields(settings)]
    for name in overrides:
        if name not in known:
            raise InputError("unknown_setting", name=excerpt(name), options=", ".join(known))
    changes = {name: _checked(name, value) for name, value in overrides.items()}
    if isinstance(weights := changes.get("weights"), tuple):
        order = changes.setdefault("max_order", len(weights))
        if order != len(weights):
            raise InputError("weights_for_other_order", weights=len(weights), order=order)
    if changes.get("smoothing") == "floor":  # A floor above 1 would be worth more than a match.
        Between(0, 1).check("smoothing_value", changes.get("smoothing_value") or 0)
    return replace(settings, **changes)


def _checked(name: str, value: Any) -> Any:
    if name == "weights":
        return _checked_weights(value)
    if value is None and name in OPTIONAL:
        return None
    if isinstance(value, str):
        value = OTHER_NAMES.get((name, value), value)
    return RULES[name].check(name, value)


def _checked_weights(value: Any) -> str | tuple[float, ...]:
    if isinstance(value, str):
        return OneOf(WEIGHT_RULES).check("weights", value)
    weights = tuple(Between(0, 100).check("weights", weight) for weight in listed("weights", value))
    if not any(weights) or len(weights) > MAX_ORDER:
        raise InputError("unusable_weights", limit=MAX_ORDER)
    return weights


def signature(metric: str, preset: str, settings: Tokenization, references: str) -> str:
    """Everything needed to get the same number again, under the names that the functions take."""

    def written(value: object) -> str:
        if isinstance(value, tuple):
            return ",".join(map(written, value))
        return f"{value:.12g}" if isinstance(value, float) else str(value).lower()

    chosen = [f"{field.name}:{written(getattr(settings, field.name))}" for field in fields(settings)]
    return "|".join([metric, f"preset:{preset}", f"nrefs:{references}", *chosen, f"version:{__version__}"])
