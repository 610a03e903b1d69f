"""A question on ROUGE-L, whose LCS may be reached by the matrix or by the words."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from metrics_core.metrics.rouge_l import lcs_cell
from metrics_core.scoring.lcs import Lcs
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.text.numbering import tokenize_all
from metrics_core.tools.homework.calculator import Value
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.sheet import Form, Judged, Step, Words, fixed

MOST_CELLS, LONGEST_SIDE = 900, 60
SUBSTRING = Slip("substring_not_subsequence")


class LcsQuestion(RougeQuestion):
    overlap = "lcs"

    def counts(self) -> list[Step]:
        length, *totals = super().counts()
        return [length, *totals] if self.is_pooled else [*_lcs_steps(self.result, self.has_cells), *totals]


def _lcs_steps(result: SentenceRouge, has_cells: bool) -> list[Step]:
    lcs = result.lcs()
    reference, candidate, length = lcs.reference, lcs.candidate, lcs.length
    longest_run = SequenceMatcher(None, reference, candidate, autojunk=False).find_longest_match().size

    def judge(written: str) -> Judged:
        spaced = written if "," in "".join(reference) else written.replace(",", ", ")
        [words] = tokenize_all([spaced], result.settings)
        is_common = _is_subsequence(words, reference) and _is_subsequence(words, candidate)
        is_run = len(words) == longest_run and _is_run(words, reference) and _is_run(words, candidate)
        return Judged(is_common and len(words) == length, len(words), (SUBSTRING,) if is_run else ())

    is_small = len(reference) * len(candidate) <= MOST_CELLS and max(len(reference), len(candidate)) <= LONGEST_SIDE
    has_matrix = has_cells and is_small and result.settings.tokenizer != "char"
    rows, columns = range(1, len(reference) + 1), range(1, len(candidate) + 1)
    cells = [_cell(lcs, i, j) for i in rows for j in columns] if has_matrix else []

    def from_either(value: Value) -> float:
        in_matrix, in_words = value(cells[-1].name) if cells else length, value("subsequence")
        return in_words if in_words != length else in_matrix

    return [
        *cells,
        Step("subsequence", fixed(length), form=Form.WORDS, words=Words(" ".join(lcs.subsequence), judge)),
        Step("lcs", from_either, {SUBSTRING: fixed(longest_run)}, Form.COUNT),
    ]


def _is_subsequence(words: Sequence[str], text: Sequence[str]) -> bool:
    remaining = iter(text)
    return all(word in remaining for word in words)


def _is_run(words: Sequence[str], text: Sequence[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(text)} "


def _cell(lcs: Lcs, i: int, j: int) -> Step:
    x, y = lcs.reference[i - 1], lcs.candidate[j - 1]

    def formula(value: Value) -> float:
        def at(row: int, column: int) -> float:
            return value(f"L[{row},{column}]") if row and column else 0

        return lcs_cell(x, y, diagonal=at(i - 1, j - 1), above=at(i - 1, j), left=at(i, j - 1))

    slips = {} if x == y else {Slip(SUBSTRING.code, "in the matrix", cells_only=True): fixed(0)}
    return Step("L", formula, slips, Form.CELL, (i, j))
