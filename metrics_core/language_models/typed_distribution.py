"""One distribution as people type it: "sun 2, rain 1.5", or the numbers alone."""

import math
import re
from collections.abc import Callable, Collection
from string import ascii_uppercase

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.numerals import plain, read_float, split_numbers
from metrics_core.support.rules import Between

LOGIT, PROBABILITY = Between(-1e6, 1e6), Between(0, 1)
SLACK = 0.02
"""How far rounded probabilities may add up from 1."""


def read_logits(text: str) -> dict[str, float]:
    """
    >>> read_logits("sun 2, rain: -1.5"), read_logits("[2, 1, -inf]")
    ({'sun': 2.0, 'rain': -1.5}, {'A': 2.0, 'B': 1.0, 'C': -inf})
    """
    return _read(text, _logit)


def read_probabilities(text: str) -> dict[str, float]:
    found = _read(text, lambda written: PROBABILITY.check("probability", read_float(written)))
    if abs((total := math.fsum(found.values())) - 1) > SLACK + 1e-9:
        raise InputError("not_a_distribution", total=total)
    return found


def remarks_on_logits(logits: Collection[float]) -> list[Notice]:
    """Probabilities are valid logits too, but softmax makes another distribution of them."""
    is_distribution = len(logits) > 1 and min(logits) >= 0 and abs(math.fsum(logits) - 1) <= SLACK + 1e-9
    return [notice("probabilities_as_logits")] if is_distribution else []


def _logit(written: str) -> float:
    return -math.inf if plain(written) in ("-inf", "-∞") else LOGIT.check("logit", read_float(written))


def _read(text: str, read: Callable[[str], float]) -> dict[str, float]:
    bare = re.sub(r"(?<=\S) ?[:=](?=\s*[-−+.0-9])", " ", text).strip().strip("{}[]")
    entries = [entry.split() for entry in re.split("[,;\n]", bare) if entry.strip()]
    is_paired = len(entries) > 1 and all(len(entry) == 2 for entry in entries)
    if not is_paired and not re.search(r"[^\W\d]", re.sub(r"-inf|(?<=[0-9])e", "", plain(bare))):
        return {_letter(at): read(written) for at, written in enumerate(split_numbers(bare))}
    found: dict[str, float] = {}
    for entry in entries:
        if len(entry) % 2:
            raise InputError("token_without_number", text=excerpt(" ".join(entry)))
        for quoted, written in zip(entry[::2], entry[1::2], strict=True):
            if (token := re.sub(r"""^(["'])(.+)\1$""", r"\2", quoted)) in found:
                raise InputError("token_listed_twice", token=excerpt(token))
            found[token] = read(written)
    return found


def _letter(at: int) -> str:
    """A to Z, then A2 to Z2."""
    lap, place = divmod(at, len(ascii_uppercase))
    return ascii_uppercase[place] + (str(lap + 1) if lap else "")
