"""What a piece of work will cost, counted from its sizes before any of it is done.

The rates are rough, and need only be right within a factor of two or three. web/shell/jobs.py acts on them.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from metrics_core.metrics.ter import MOST_TRIES
from metrics_core.scoring import ter
from metrics_core.scoring.catalogue import settings_for
from metrics_core.scoring.conventions import searched_settings
from metrics_core.scoring.meaning_settings import TOY
from metrics_core.support.arrays import Floats, Ints
from metrics_core.text.numbering import number_tokens
from metrics_core.text.sentences import all_sentences
from metrics_core.tools.evaluation import Request
from metrics_core.tools.files.aligned import Aligned
from metrics_core.tools.files.text import MAX_BYTES, File
from metrics_core.tools.files.workbooks import is_workbook, unpacked_size
from metrics_core.tools.homework.assignments import Assignment
from metrics_core.tools.homework.questions import Record

MB = 2**20
MILLI, MICRO, NANO = 1e-3, 1e-6, 1e-9
SAMPLED_LINES, SAMPLED_CHARACTERS = 50, 2_000
"""Of a corpus. They tell how many tokens its characters will give."""
SENTENCE_PAIR = 100 * NANO
"""What ROUGE-Lsum takes for each, however short the two sentences are."""
_TOKEN = re.compile(r"[\u0e00-\u9fff]|\w+")
"""Roughly: a character of a script that has no spaces, or a word."""


@dataclass(frozen=True)
class Cost:
    seconds: float = 0
    """Of one core."""
    memory: float = 0
    """The bytes that its result holds."""
    refusal: str = "too_much_work"
    """The message if it is too much, which names what can be changed on its page."""

    def __add__(self, other: "Cost") -> "Cost":
        return replace(self, seconds=self.seconds + other.seconds, memory=self.memory + other.memory)

    def times(self, count: float) -> "Cost":
        """When done again and again, and only the last result kept."""
        return replace(self, seconds=count * self.seconds)


FREE = Cost()
HEAVY = Cost(seconds=5)
"""For work whose size its page has bounded, such as training a toy network or running a pretrained one."""


def of_pair(metric: str, candidate: str, references: Sequence[str], preset: str = "textbook", **changes: Any) -> Cost:
    return _of_texts(metric, settings_for(metric, preset, changes), [candidate, *references])


def of_search(metric: str, candidate: str, references: Sequence[str]) -> Cost:
    """Scoring a pair under every convention in turn. Only their tokenizers change what that costs."""
    tried = searched_settings(metric)
    total = Cost(refusal="too_much_to_search")
    for tokenizer in {getattr(settings, "tokenizer", None) for settings in tried}:
        alike = [settings for settings in tried if getattr(settings, "tokenizer", None) == tokenizer]
        total += _of_texts(metric, alike[0], [candidate, *references]).times(len(alike))
    return total


def _of_texts(metric: str, settings: Any, texts: Sequence[str]) -> Cost:
    tokens = number_tokens(texts, settings).lengths.astype(float)
    seconds = 100 * NANO * sum(map(len, texts)) + _beyond_counting(metric, settings, tokens[:1], tokens[1:])
    if metric == "rougeLsum":
        sentences = _sentences_in(texts)
        seconds += SENTENCE_PAIR * sentences[0] * sentences[1:].sum()
    if metric == "meteor":  # A search among repeated words may run to its limit, even in a short text.
        seconds += np.minimum(50 * MICRO * tokens[0] * tokens[1:], 70 * MILLI).sum()
    return Cost(float(seconds))


def of_corpus(texts: Aligned, requests: Iterable[Request]) -> Cost:
    """Every system under every metric, with the bootstrap."""
    columns, systems = [*texts.systems.values(), *texts.references.values()], len(texts.systems)
    characters = np.array([np.fromiter(map(len, column), float, len(column)) for column in columns])
    lines = characters.shape[1]
    sample = [line[:SAMPLED_CHARACTERS] for column in columns for line in column[:: -(-lines // SAMPLED_LINES)]]
    sampled = max(sum(map(len, sample)), 1)
    read = characters[:systems].sum() + systems * characters[systems:].sum()
    seconds, memory = 15 * MICRO * lines * systems, 0
    for metrics, arguments in requests:
        seconds += 50 * NANO * read
        memory += 150 * lines * systems
        for metric in metrics:
            changes = dict(arguments)
            settings = settings_for(metric, changes.pop("preset", "textbook"), changes)
            tokens = characters * len(number_tokens(sample, settings).ids) / sampled
            seconds += sum(_beyond_counting(metric, settings, own, tokens[systems:]) for own in tokens[:systems])
            if metric == "rougeLsum":
                sentences = characters * _sentences_in(sample).sum() / sampled
                seconds += SENTENCE_PAIR * sentences[:systems].sum(axis=0) @ sentences[systems:].sum(axis=0)
    return Cost(float(seconds), memory, "too_much_to_score")


def _sentences_in(texts: Sequence[str]) -> Ints:
    """By the textbook's rule. A preset that finds fewer gives a notice with the textbook's score."""
    return np.diff(all_sentences(texts, "punctuation")[1])


def _beyond_counting(metric: str, settings: Any, candidate: Floats, references: Floats) -> float:
    """Seconds, for texts with these numbers of tokens. Counting n-grams adds nothing to reading them."""
    cells = candidate * references
    match metric:
        case "rougeL" | "wer" | "cer":
            seconds = NANO * cells.sum()
        case "rougeLsum" | "rougeW":
            seconds = 5 * NANO * cells.sum()
        case "rougeS" | "rougeSU":
            gap = np.inf if settings.max_skip is None else settings.max_skip + 1
            seconds = 50 * NANO * sum((side * np.minimum(side / 2, gap)).sum() for side in (candidate, references))
        case "ter":
            cells = np.minimum(cells, ter.MAX_TOKENS**2)  # Longer texts get TER's own refusal.
            seconds = NANO * (cells * np.minimum(cells / 3, MOST_TRIES)).sum()
        case "meteor":
            seconds = np.minimum(200 * NANO * cells, 70 * MILLI).sum()
        case "bertscore" if settings.encoder == TOY:
            seconds = 15 * MICRO * (candidate.sum() + references.sum())
        case "bertscore":
            seconds = 1 + MILLI * (candidate.sum() + references.sum())
        case _:
            seconds = 0
    return float(seconds)


def of_reading(files: Iterable[File]) -> Cost:
    """By what they unpack to. Whatever is larger than any file may be is refused by its reader."""
    total = Cost(refusal="too_much_to_read")
    for file in files:
        size = min(unpacked_size(file), MAX_BYTES)
        pieces = sum(map(file.data.count, (b"\n", b"\t", b",")))
        total += Cost((MICRO if is_workbook(file) else 200 * NANO) * size, 2 * size + 40 * pieces)
    return total


def of_aligning(size: int) -> Cost:
    return Cost(50 * NANO * size)


def of_ngram_model(characters: int, order: int) -> Cost:
    return Cost(500 * NANO * characters * order, (10 + 10 * order) * characters, "too_much_to_count")


def of_word2vec(multiplications: float) -> Cost:
    return Cost(2 * NANO * multiplications)


def of_mismatches(characters: int) -> Cost:
    return Cost(200 * NANO * characters)


def of_marking(answers: int) -> Cost:
    return Cost(100 * MICRO * answers, 500 * answers, "too_much_to_read")


def of_generating(questions: int) -> Cost:
    return Cost(15 * MILLI * questions)


def of_questions(records: Iterable[Record]) -> Cost:
    """Working each of them once. A question keeps its steps."""
    seconds, steps = 0.0, 0
    for record in records:
        seconds += MILLI + 2 * MICRO * _characters(record)
        steps += _cells(record)
        if record.topic in ("meteor", "ter"):
            seconds += sum(min(MICRO * len(record.candidate) * len(text), 70 * MILLI) for text in record.references)
    return Cost(seconds + 15 * MICRO * steps, 1_500 * steps, "too_much_to_set")


def _cells(record: Record) -> int:
    """In a question's tables. BLEU has three for each n-gram, and no other topic lays out a large matrix."""
    tokens = len(record.candidate if record.settings.get("tokenizer") == "char" else _TOKEN.findall(record.candidate))
    if record.topic in ("precision", "brevity-penalty", "bleu"):
        orders: int = settings_for("bleu", record.preset, record.settings).max_order
        return 3 * tokens * orders
    return tokens**2 if tokens <= 30 else tokens


def of_checking(record: Record, steps: int) -> Cost:
    """One working. Finding a mistake's cause works the question again, in each way that it can be misread."""
    return Cost(100 * MICRO * steps + 4 * of_questions([record]).seconds)


def of_class_list(characters: int) -> Cost:
    return Cost(MICRO * characters, 20 * characters, "too_much_to_read")


def of_worksheet(assignment: Assignment) -> Cost:
    sheet = sum(1_000 + 2 * max(_characters(q.record) for q in item.variants) for item in assignment.items)
    size = sheet * (len(assignment.students) if assignment.has_variants else 1)
    seconds = 5 * NANO * size + 2 * MILLI * len(_records(assignment))
    return Cost(seconds, 2 * size, "too_much_to_set")  # Sending it makes a copy.


def of_answer_sheet(assignment: Assignment) -> Cost:
    return Cost(MILLI * len(_records(assignment))) + of_table(2 * len(assignment.students))


def of_solutions(assignment: Assignment) -> Cost:
    """The answer key, or Moodle's questions with their likely wrong answers."""
    dealt = len(assignment.students) * len(assignment.items) * assignment.has_variants
    return of_questions(_records(assignment)).times(10) + of_table(dealt)


def of_table(cells: float, characters: float = 0) -> Cost:
    """Writing it as a file, which XLSX takes the longest to."""
    return Cost(5 * MICRO * cells + 20 * NANO * characters, 20 * cells + 2 * characters, "too_much_to_score")


def of_lines_report(texts: Aligned, results: Mapping[str, Mapping[str, object]]) -> Cost:
    """A row for each line of each system, with its scores and texts."""
    cells = sum(len(metrics) + len(texts.references) + 3 for metrics in results.values()) * len(texts.line_numbers)
    outputs, wanted = (sum(sum(map(len, c)) for c in side.values()) for side in (texts.systems, texts.references))
    return of_table(cells, outputs + len(results) * wanted)


def of_class(students: int, pieces: int = 1) -> Cost:
    """Going through each student's work on some pieces of homework, or making each a QR code."""
    return Cost(4 * MILLI * students * pieces)


def _records(assignment: Assignment) -> list[Record]:
    return [question.record for item in assignment.items for question in item.variants]


def _characters(record: Record) -> int:
    return len(record.candidate) + sum(map(len, record.references))
