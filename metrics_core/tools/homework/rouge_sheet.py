"""The steps of ROUGE, against the reference that gives the score, and how each goes wrong."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from metrics_core.metrics.rouge import f_measure
from metrics_core.scoring.lcs import Lcs
from metrics_core.scoring.overlaps import NGRAM_ORDERS
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.text.numbering import tokenize_all
from metrics_core.tools.homework.sheet import Formula, Sheet, Step, Value, fixed

MOST_CELLS = 900


def rouge_sheet(result: SentenceRouge) -> Sheet:
    final = result.final
    overlap = "lcs" if result.metric == "rougeL" else "overlap"
    steps = {
        overlap: Step(fixed(final.overlap), kind="count"),
        "reference_total": Step(fixed(final.reference_size), kind="count"),
        "candidate_total": Step(fixed(final.candidate_size), kind="count"),
    }
    if final == result.comparisons[result.best_reference]:  # Not so when references are pooled.
        if result.metric == "rougeL":
            steps = _lcs_steps(result) | {name: step for name, step in steps.items() if name != "lcs"}
        elif result.metric in NGRAM_ORDERS:
            steps = _ngram_steps(result)

    root, beta = 1 / result.settings.weight if result.metric == "rougeW" else 1, result.settings.beta

    def share_of(total: str) -> Formula:
        return lambda value: (max(value(overlap), 0) / value(total)) ** root if value(total) > 0 else 0

    def f(used_beta: float) -> Formula:
        return lambda value: float(f_measure(value("precision"), value("recall"), used_beta))

    def mean(value: Value) -> float:
        return (value("precision") + value("recall")) / 2

    recall, precision, swapped = share_of("reference_total"), share_of("candidate_total"), "swapped_precision_recall"
    steps["recall"] = Step(recall, {swapped: precision}, "score")
    steps["precision"] = Step(precision, {swapped: recall}, "score")
    steps["f_measure"] = Step(f(beta), {"beta_not_squared": f(beta**0.5), "arithmetic_mean": mean}, "score")
    return Sheet(steps)


def _ngram_steps(result: SentenceRouge) -> dict[str, Step]:
    table, text, distinct = result.table(), 1 + result.best_reference, "distinct_ngrams_only"
    shared = [row for row in table.rows_of(text) if row.count_clip]
    slips = {
        "no_clipping": fixed(sum(row.count for row in shared)),
        "no_clipping/in the reference": fixed(sum(len(row.positions[text]) for row in shared)),
        distinct: fixed(len(shared)),
        f"{distinct}/above the line": fixed(len(shared)),
    }
    totals = {"reference_total": table.ngrams[text], "candidate_total": table.ngrams[0]}
    return {
        "overlap": Step(fixed(result.final.overlap), slips, "count"),
        **{
            name: Step(fixed(len(grams)), {distinct: fixed(len(set(grams)))}, "count") for name, grams in totals.items()
        },
    }


def _is_subsequence(words: Sequence[str], text: Sequence[str]) -> bool:
    remaining = iter(text)
    return all(word in remaining for word in words)


def _lcs_steps(result: SentenceRouge) -> dict[str, Step]:
    lcs = result.lcs()
    reference, candidate, length = lcs.reference, lcs.candidate, lcs.length
    run = SequenceMatcher(None, reference, candidate, autojunk=False).find_longest_match().size

    def judge(written: str) -> tuple[bool, float, tuple[str, ...]]:
        [words] = tokenize_all(
            [written.replace(",", ", ") if "," not in "".join(reference) else written], result.settings
        )
        common = _is_subsequence(words, reference) and _is_subsequence(words, candidate)
        unbroken = len(words) == run and all(
            f" {' '.join(words)} " in f" {' '.join(text)} " for text in (reference, candidate)
        )
        return common and len(words) == length, len(words), ("substring_not_subsequence",) * unbroken

    cells = (
        _cell_steps(lcs)
        if len(reference) * len(candidate) <= MOST_CELLS and result.settings.tokenizer != "char"
        else {}
    )
    last = f"L[{len(reference)},{len(candidate)}]"

    def from_either(value: Value) -> float:
        """The learner may have reached it by the matrix or by the words."""
        in_matrix, in_words = value(last) if last in cells else length, value("subsequence")
        return in_words if in_words != length else in_matrix

    return {
        **cells,
        "subsequence": Step(fixed(length), kind="words", judge=judge, words=" ".join(lcs.subsequence)),
        "lcs": Step(from_either, {"substring_not_subsequence": fixed(run)}, "count"),
    }


def _cell_steps(lcs: Lcs) -> dict[str, Step]:
    def step(i: int, j: int) -> Step:
        def at(value: Value, row: int, column: int) -> float:
            return value(f"L[{row},{column}]") if row and column else 0

        def neighbour(value: Value) -> float:
            return max(at(value, i - 1, j), at(value, i, j - 1))

        if lcs.reference[i - 1] == lcs.candidate[j - 1]:
            return Step(lambda value: at(value, i - 1, j - 1) + 1, kind="cell")
        return Step(neighbour, {"substring_not_subsequence/in the matrix": fixed(0)}, "cell")

    rows, columns = range(1, len(lcs.reference) + 1), range(1, len(lcs.candidate) + 1)
    return {f"L[{i},{j}]": step(i, j) for i in rows for j in columns}
