"""Why one pair has many scores: a walk from one convention to another, and a search for a number's convention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import combinations, product
from typing import Any

from metrics_core.scoring.catalogue import SentenceResult, family_of, presets_at_hand, sentence_score, settings_for
from metrics_core.support.numerals import read_number
from metrics_core.text.tool_tokenizers import has_morphemes

_TOKENS: dict[str, Sequence[Any]] = {
    "tokenizer": ("words", "whitespace", "13a", "intl", "zh", "char", "ko-mecab"),
    "lowercase": (True, False),
}
USUAL_CHOICES: dict[str, dict[str, Sequence[Any]]] = {
    "bleu": {
        **_TOKENS,
        "max_order": (1, 2, 3, 4),
        "smoothing": ("none", "floor", "add-k", "exp", "add-k-all"),
        "empty_order": ("zero",),
        "reference_length": ("closest", "shortest", "closest-longer"),
        "brevity_penalty": ("linear", "none"),
    },
    "rouge": {**_TOKENS, "stem": (True,), "beta": (1.2, 2.0), "multi_reference": ("pooled", "best-recall")},
    "chrf": {
        "lowercase": (True, False),
        "char_order": (2, 4),
        "word_order": (0, 1, 2),
        "beta": (1.0, 3.0),
        "averaging": ("f",),
    },
    "wer": {**_TOKENS, "substitution_cost": (2,)},
    "cer": {"tokenizer": ("char",), "lowercase": (True, False), "substitution_cost": (2,)},
    "ter": {"tokenizer": ("words", "whitespace", "13a"), "lowercase": (True, False)},
    "meteor": {
        "tokenizer": ("words", "whitespace", "words+punctuation"),
        "alignment": ("fewest-chunks", "from-the-end"),
        "match_stems": (False,),
        "gamma": (0.0,),
    },
    "bertscore": {"layer": (6,)},
}
"""The settings that books and libraries really vary."""
MOST_CHANGES = 2


@dataclass(frozen=True)
class Change:
    setting: str
    before: SentenceResult
    after: SentenceResult


def waterfall(
    metric: str, candidate: str, references: Sequence[str], start: SentenceResult, end: SentenceResult
) -> list[Change]:
    """From one preset's result to another's, one differing setting at a time."""
    before, goal = start, end.settings
    changes, made = [], {}
    for name in (field.name for field in fields(goal)):
        if getattr(goal, name) != getattr(before.settings, name):
            made[name] = getattr(goal, name)
            after = sentence_score(metric, candidate, references, start.preset, **made)
            changes.append(Change(name, before, after))
            before = after
    return changes


@dataclass(frozen=True)
class Source:
    """A convention that produces the number."""

    preset: str
    changes: dict[str, Any]
    measure: str
    value: float


def find_conventions(number: str, metric: str, candidate: str, references: Sequence[str]) -> list[Source]:
    """The presets that give this number, on 0–1 or 0–100, with the fewest changes to their settings.

    >>> find_conventions("34.98", "bleu", "the red kite rose fast", ["the red kite climbed very fast"])[0].preset
    'sacrebleu'
    """
    typed = read_number(number).rounded
    results: dict[object, SentenceResult] = {}
    for count in range(MOST_CHANGES + 1):
        found = []
        for preset, changes, settings in _variations(metric, count):
            if settings not in results:
                results[settings] = sentence_score(metric, candidate, references, preset, **changes)
            result = results[settings]
            for measure in result.measures:
                value = getattr(result, measure)
                if typed.stands_for(value) or typed.stands_for(100 * value):
                    found.append(Source(preset, changes, measure, value))
        if found:
            return found
    return []


@cache
def searched_settings(metric: str) -> frozenset[object]:
    """All that `find_conventions` may try."""
    return frozenset(settings for count in range(MOST_CHANGES + 1) for _, _, settings in _variations(metric, count))


def _variations(metric: str, count: int) -> Iterator[tuple[str, dict[str, Any], object]]:
    for preset in presets_at_hand(metric):
        usual = settings_for(metric, preset, {})
        choices = {
            name: [v for v in values if v != getattr(usual, name) and (v != "ko-mecab" or has_morphemes())]
            for name, values in USUAL_CHOICES.get(family_of(metric), _TOKENS).items()
        }
        for names in combinations(choices, count):
            for values in product(*(choices[name] for name in names)):
                changes = dict(zip(names, values, strict=True))
                yield preset, changes, replace(usual, **changes)
