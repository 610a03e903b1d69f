"""A language model written out by hand, as textbooks do."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from metrics_core.language_models.chain_rule import chain_rule, exp
from metrics_core.language_models.next_token import END, Distribution, LanguageModel
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.numerals import plain, read_number
from metrics_core.support.rules import Flag
from metrics_core.text.numbering import Tokens

END_SYMBOLS = {END, "eos", "<eos>", "<end>"}
ROUNDING = 1e-9
COARSEST_LOG = 0.05
"""Even −0.7, with its one digit, is a rounded logarithm."""


class TableModel(LanguageModel):
    """Keyed by the space-joined prefix. A prefix with no row ends there, unless the table is a partial tree.

    That is one whose deepest rows have an end symbol, and so a shorter prefix with no row was merely left out.

    >>> TableModel({"": {"yes": 0.5, "no": 0.5}, "yes": {"please": 0.4}}).chain("yes please").probability
    0.2
    """

    def __init__(self, rows: Mapping[str, Mapping[str, float | str]], logs: bool = False) -> None:
        """With `logs`, the numbers are natural logarithms of probabilities."""
        if not isinstance(rows, Mapping):
            raise InputError("not_a_mapping", name="rows", type=type(rows).__name__)
        self.logs = Flag().check("logs", logs)
        self.rows: dict[Tokens, Distribution] = {}
        self._leeways: dict[Tokens, float] = {}
        for prefix, row in rows.items():
            if (key := tuple(str(prefix).split())) in self.rows:
                raise InputError("repeated_row", prefix=excerpt(prefix))
            self.rows[key], self._leeways[key] = _checked_row(str(prefix), row, logs)
        self.rows = {prefix: row for prefix, row in self.rows.items() if row.probabilities.any()}
        if () not in self.rows:
            raise InputError("no_first_row")
        self.usual_length = max(map(len, self.rows)) + 1
        deepest = [row for prefix, row in self.rows.items() if len(prefix) + 1 == self.usual_length]
        self._marks_its_ends = any(token.lower() in END_SYMBOLS for row in deepest for token, _ in row.top())

    @classmethod
    def parse(cls, lines: Iterable[str]) -> "TableModel":
        """From lines such as "yes: ok 0.3, </s> 0.7". The first row's prefix is empty, or <s>.

        A table with negative numbers, and none above 0, is one of logarithms.
        """
        rows: dict[str, dict[str, float | str]] = {}
        for number, line in enumerate(lines, 1):
            prefix, colon, rest = line.partition(":")
            entries = [entry.replace("=", " ").split() for entry in re.split(r";|,(?!\d)", rest) if entry.strip()]
            if not colon or any(len(entry) != 2 for entry in entries) or len({e[0] for e in entries}) < len(entries):
                raise InputError("bad_table_line", line=number, text=excerpt(line))
            if (prefix := " ".join(prefix.replace("<s>", "").split())) in rows:
                raise InputError("repeated_row", prefix=excerpt(prefix or "<s>"))
            rows[prefix] = {entry[0]: entry[1] for entry in entries}
        numbers = [_number(written, logs=True)[0] for row in rows.values() for written in row.values()]
        return cls(rows, logs=bool(numbers) and min(numbers) < 0 and max(numbers) <= 0)

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        return [self.rows.get(prefix, Distribution((), np.empty(0))) for prefix in prefixes]

    def is_finished(self, tokens: Tokens) -> bool:
        if any(token.lower() in END_SYMBOLS for token in tokens[-1:]):
            return True
        is_left_out = self._marks_its_ends and len(tokens) < self.usual_length
        return tokens not in self.rows and not is_left_out

    def text(self, tokens: Sequence[str]) -> str:
        return " ".join(token for token in tokens if token.lower() not in END_SYMBOLS)

    def hypotheses_up_to(self, length: int) -> int:
        return sum(len(row.tokens) for prefix, row in self.rows.items() if len(prefix) < length)

    @property
    def notices(self) -> tuple[Notice, ...]:
        found = [notice("table_of_logs")] if self.logs else []
        totals = {prefix: float(row.probabilities.sum()) for prefix, row in self.rows.items()}
        partial = [prefix for prefix, total in totals.items() if total < 1 - self._leeways[prefix] - ROUNDING]
        over = [prefix for prefix, total in totals.items() if total > 1 + ROUNDING]
        for code, prefixes in {"partial_table": partial, "rounded_row": over}.items():
            if prefixes:
                found.append(notice(code, prefix=excerpt(" ".join(prefixes[0]) or "<s>"), total=totals[prefixes[0]]))
        reached = [(*prefix, token) for prefix, row in self.rows.items() for token, _ in row.top()]
        if left_out := [tokens for tokens in reached if tokens not in self.rows and not self.is_finished(tokens)]:
            found.append(notice("left_out_row", prefix=excerpt(" ".join(left_out[0]))))
        if lost := [p for p in self.rows if p and not self.next_tokens([p[:-1]])[0].of(p[-1])]:
            found.append(notice("unreachable_row", prefix=excerpt(" ".join(lost[0]))))
        return tuple(found)


def _checked_row(prefix: str, row: Mapping[str, float | str], logs: bool) -> tuple[Distribution, float]:
    """The row as it was written, and how far rounding can have moved its total."""
    if not isinstance(row, Mapping):
        raise InputError("not_a_mapping", name=f"rows[{prefix!r}]", type=type(row).__name__)
    if spaced := [token for token in map(str, row) if len(token.split()) != 1]:
        raise InputError("not_one_token", token=excerpt(spaced[0]))
    if logs:
        read = [_number(written, logs) for written in row.values()]
        probabilities = [exp(log) for log, _ in read]
        leeway = sum(p * (1 - math.exp(-off)) for p, (_, off) in zip(probabilities, read, strict=True))
    else:
        probabilities = [float(factor.probability) for factor in chain_rule(row.values()).factors] if row else []
        leeway = sum(_number(written, logs)[1] for written in row.values() if isinstance(written, str | float))
    if max(probabilities, default=0) > 1 or sum(probabilities) > 1 + leeway + ROUNDING:
        code = "logs_over_one" if logs else "row_over_one"
        raise InputError(code, prefix=excerpt(prefix or "<s>"), total=sum(probabilities))
    return Distribution(list(map(str, row)), np.array(probabilities, float)), leeway


def _number(written: float | str, logs: bool) -> tuple[float, float]:
    """Its value, and how far rounding to the digits given can have moved it."""
    if logs and plain(str(written)) in ("-inf", "-∞"):
        return -math.inf, 0.0
    rounded = read_number(str(written)).rounded
    return rounded.value, rounded.leeway or (COARSEST_LOG if logs and rounded.value else 0.0)
