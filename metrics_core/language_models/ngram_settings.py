"""What can be chosen about an n-gram model, beside its order and its smoothing."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Any

from metrics_core.language_models.counts import END_ID, START_ID, UNKNOWN_ID
from metrics_core.language_models.smoothing import usual_lambdas
from metrics_core.support.messages import InputError
from metrics_core.support.rules import Between, Flag, OneOf, Rule, Whole, listed, rules_of
from metrics_core.text.tokenization import Tokenization

VOCABULARIES = {
    "words": (),
    "words+end": (END_ID,),
    "words+end+unk": (END_ID, UNKNOWN_ID),
    "all": (START_ID, END_ID, UNKNOWN_ID),
}
"""Which symbols count towards V, beside the words."""
DISCOUNT = Between(0.001, 1)


class Weights(Rule):
    def check(self, name: str, value: Any) -> tuple[float, ...]:
        return tuple(Between(0, 1).check(name, weight) for weight in listed(name, value))


@dataclass(frozen=True, kw_only=True)
class NgramSettings(Tokenization):
    k: Annotated[float, Between(0, 1000)] = 1.0
    discount: Annotated[float, DISCOUNT] = 0.75
    uniform_base: Annotated[bool, Flag()] = True
    """Whether discounting goes on to the unigram, and so leaves something for words never seen."""
    alpha: Annotated[float, Between(0, 1)] = 0.4
    """Stupid backoff's factor for each token of context that it drops."""
    lambdas: Annotated[tuple[float, ...], Weights()] | None = None
    """Unigram first. One more in front is the weight of a uniform guess."""
    padding: Annotated[str, OneOf(("start+end", "start", "both"))] = "start+end"
    """n − 1 start symbols, and then: one end symbol, none (`start`), or n − 1 of them (`both`)."""
    vocabulary: Annotated[str, OneOf(tuple(VOCABULARIES))] = "words+end+unk"
    min_count: Annotated[int, Whole(1, 1000)] = 1
    """Rarer training words become the unknown word."""

    def end_symbols(self, order: int) -> int:
        return {"start+end": 1, "start": 0, "both": order - 1}[self.padding]

    def lambdas_for(self, order: int) -> tuple[float, ...]:
        """λ_0 for the uniform guess, and then one for each order."""
        if self.lambdas is None:
            return usual_lambdas(order)
        if len(self.lambdas) not in (order, order + 1) or not math.isclose(sum(self.lambdas), 1, abs_tol=1e-6):
            raise InputError("bad_lambdas", order=order)
        return (0.0, *self.lambdas) if len(self.lambdas) == order else self.lambdas


NGRAM_PRESETS = {
    "textbook": NgramSettings(),
    "nltk": NgramSettings(
        tokenizer="whitespace",
        lowercase=False,
        normalize=False,
        padding="both",
        vocabulary="all",
        discount=0.1,
        uniform_base=False,
    ),
}
NGRAM_RULES = rules_of(NgramSettings)


def usual_settings(preset: str, smoothing: str) -> NgramSettings:
    """NLTK's discount is 0.1 for Kneser-Ney alone."""
    settings = NGRAM_PRESETS[preset]
    return replace(settings, discount=NgramSettings.discount) if smoothing == "absolute-discounting" else settings
