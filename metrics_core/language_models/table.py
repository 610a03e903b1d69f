"""A language model written out by hand, as textbooks do."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from metrics_core.language_models.chain_rule import chain_rule
from metrics_core.language_models.next_token import END, Distribution, LanguageModel
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.text.numbering import Tokens

END_SYMBOLS = {END, "eos", "<eos>", "<end>"}
ROUNDING = 1e-9


class TableModel(LanguageModel):
    """Keyed by the space-joined prefix. A prefix with no row ends there.

    >>> TableModel({"": {"yes": 0.5, "no": 0.5}, "yes": {"please": 0.4}}).chain("yes please").probability
    0.2
    """

    def __init__(self, rows: Mapping[str, Mapping[str, float | str]]) -> None:
        if not isinstance(rows, Mapping):
            raise InputError("not_a_mapping", name="rows", type=type(rows).__name__)
        self.rows: dict[Tokens, Distribution] = {}
        for prefix, row in rows.items():
            if (key := tuple(str(prefix).split())) in self.rows:
                raise InputError("repeated_row", prefix=excerpt(prefix))
            self.rows[key] = _checked_row(str(prefix), row)
        self.rows = {prefix: row for prefix, row in self.rows.items() if row.probabilities.any()}
        if () not in self.rows:
            raise InputError("no_first_row")
        self.usual_length = max(map(len, self.rows)) + 1

    @classmethod
    def parse(cls, lines: Iterable[str]) -> "TableModel":
        """From lines such as "yes: ok 0.3, </s> 0.7". The first row's prefix is empty, or <s>."""
        rows: dict[str, dict[str, float | str]] = {}
        for number, line in enumerate(lines, 1):
            prefix, colon, rest = line.partition(":")
            entries = [entry.replace("=", " ").split() for entry in re.split(r";|,(?!\d)", rest) if entry.strip()]
            if not colon or any(len(entry) != 2 for entry in entries) or len({e[0] for e in entries}) < len(entries):
                raise InputError("bad_table_line", line=number, text=excerpt(line))
            if (prefix := " ".join(prefix.replace("<s>", "").split())) in rows:
                raise InputError("repeated_row", prefix=excerpt(prefix or "<s>"))
            rows[prefix] = {entry[0]: entry[1] for entry in entries}
        return cls(rows)

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        return [self.rows.get(prefix, Distribution((), np.empty(0))) for prefix in prefixes]

    def is_finished(self, tokens: Tokens) -> bool:
        return tokens not in self.rows or any(token.lower() in END_SYMBOLS for token in tokens[-1:])

    def text(self, tokens: Sequence[str]) -> str:
        return " ".join(token for token in tokens if token.lower() not in END_SYMBOLS)

    def hypotheses_up_to(self, length: int) -> int:
        return sum(len(row.tokens) for prefix, row in self.rows.items() if len(prefix) < length)

    @property
    def notices(self) -> tuple[Notice, ...]:
        found = []
        if partial := [prefix for prefix, row in self.rows.items() if row.probabilities.sum() < 1 - ROUNDING]:
            total = float(self.rows[partial[0]].probabilities.sum())
            found.append(notice("partial_table", prefix=excerpt(" ".join(partial[0]) or "<s>"), total=total))
        if lost := [p for p in self.rows if p and not self.next_tokens([p[:-1]])[0].of(p[-1])]:
            found.append(notice("unreachable_row", prefix=excerpt(" ".join(lost[0]))))
        return tuple(found)


def _checked_row(prefix: str, row: Mapping[str, float | str]) -> Distribution:
    if not isinstance(row, Mapping):
        raise InputError("not_a_mapping", name=f"rows[{prefix!r}]", type=type(row).__name__)
    if spaced := [token for token in map(str, row) if len(token.split()) != 1]:
        raise InputError("not_one_token", token=excerpt(spaced[0]))
    probabilities = [float(factor.probability) for factor in chain_rule(row.values()).factors] if row else []
    if sum(probabilities) > 1 + ROUNDING:
        raise InputError("row_over_one", prefix=excerpt(prefix or "<s>"), total=sum(probabilities))
    return Distribution(list(map(str, row)), np.array(probabilities, float))
