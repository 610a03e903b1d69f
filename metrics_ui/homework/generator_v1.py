"""The questions that a seed means in a link of version 1. Frozen: papers have been handed out from such links.

A draft is drawn until one's answers tell its mistakes apart, so that test decides the question as much as the draws do.
Both are therefore kept here, and use nothing that a later release might improve.
"""

import math
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf
from metrics_core.tools.homework.questions import Record
from metrics_ui.paths import asset

DIFFICULTIES = ("easy", "medium", "hard")
BLEU_PRESETS = ("textbook", "cs224n", "d2l", "koehn", "sacrebleu", "nltk", "huggingface")
MOST_ATTEMPTS, DISTINCT_BY = 2_000, 0.002

Row = Sequence[float]
"""The answers that a worksheet asks for, in order."""


class Draft(NamedTuple):
    record: Record
    right: Row
    mistaken: list[Row]
    miscounted: dict[int, Row]
    """By an answer's place, what a miscount by one makes of it."""
    swapped: Row = ()
    """With precision and recall swapped, which alone may leave the last answer as it is."""


class Phrases:
    def __init__(self, draw: Random, language: str) -> None:
        self.draw, self.language = draw, language
        self.orders, self.parts, self.optional = (_book(language)[key] for key in ("orders", "parts", "optional"))

    def meaning(self) -> dict[str, list[str]]:
        return {part: self.draw.choice(entries).split("|") for part, entries in self.parts.items()}

    def words(self, meaning: dict[str, list[str]], fullness: float) -> list[str]:
        draw = self.draw
        kept = [part for part in draw.choice(self.orders) if part not in self.optional or draw.random() < fullness]
        return " ".join([draw.choice(meaning[part]) for part in kept]).split()

    def pair(self, count: int, repeated: int, lengths: str, fullness: float) -> tuple[list[str], list[list[str]]]:
        while True:
            meaning = self.meaning()
            references = list(dict.fromkeys(tuple(self.words(meaning, fullness)) for _ in range(count)))
            words = self.words(meaning, fullness / (2 if repeated and lengths == "short" else 1))
            start = self.draw.randrange(max(len(words) - repeated, 0) + 1)
            words[start:start] = words[start : start + repeated] * min(count, 2)
            if len(references) == count and _has_shape(lengths, len(words), list(map(len, references))):
                return words, list(map(list, references))

    def corpus(self, size: int) -> tuple[list[list[str]], list[str]]:
        one, other = self.meaning(), self.meaning()
        meaning = {part: [*one[part][:2], other[part][0]] for part in one}
        corpus = [self.words(meaning, 0.1) for _ in range(size)]
        return corpus, self.draw.choice(corpus)


@cache
def _book(language: str) -> dict[str, Any]:
    return tomllib.loads(asset(f"practice/v1/{language}.toml"))


def _has_shape(shape: str, c: int, lengths: list[int]) -> bool:
    closest = min(lengths, key=lambda r: (abs(r - c), r))
    return {
        "short": 0 < min(lengths) - c <= 3,
        "short of closest": min(lengths) < c < closest,
        "tied": closest < c and 2 * c - closest in lengths,
        "unequal": c != lengths[0],
    }[shape]


def _record(
    topic: str, first: Sequence[str], rest: Sequence[Sequence[str]], preset: str = "textbook", **settings: object
) -> Record:
    references = tuple(map(" ".join, rest))
    return Record(topic=topic, candidate=" ".join(first), references=references, preset=preset, settings=settings)


def _grams(n: int, *texts: Sequence[str]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[at : at + n]) for words in texts for at in range(len(words) - n + 1))


def _beside(count: float) -> Row:
    return count - 1, count + 1


def _bleu(
    topic: str, mistakes: str, orders: int, shape: tuple[int, int, str, float], phrases: Phrases, preset: str
) -> Draft:
    words, references = phrases.pair(*shape)
    preset = preset if preset in BLEU_PRESETS else "textbook"
    c, lengths = len(words), list(map(len, references))
    tables = [
        [(count, [theirs[gram] for theirs in others]) for gram, count in _grams(n, words).items()]
        for n in range(1, orders + 1)
        for others in [[_grams(n, reference) for reference in references]]
    ]
    weights = [0.5**n if preset == "d2l" else 1 / orders for n in range(1, orders + 1)]

    def precision(table: list[tuple[int, list[int]]], mistake: str = "") -> tuple[int, int]:
        if mistake == "distinct":
            return sum(any(theirs) for _, theirs in table), len(table)
        total = sum(ours for ours, _ in table)
        if mistake == "unclipped":
            return sum(ours for ours, theirs in table if any(theirs)), total
        return sum(min(ours, sum(theirs) if mistake == "summed" else max(theirs)) for ours, theirs in table), total

    def length(mistake: str = "") -> int:
        if mistake == "shortest" or preset == "huggingface":
            return min(lengths)
        return min(lengths, key=lambda r: (abs(r - c), -r if mistake == "longer" else r))

    def penalty(c: float, r: float) -> float:
        return 1 if c >= r else c / r if preset == "koehn" else math.exp(1 - r / c)

    def row(mistake: str = "") -> Row:
        ps, r = [above / below for above, below in (precision(table, mistake) for table in tables)], length(mistake)
        bp = {"unpenalised": 1, "inverted": math.exp(1 - c / r)}.get(mistake, penalty(c, r))
        geometric, average = math.prod(map(pow, ps, weights)), sum(w * p for w, p in zip(weights, ps, strict=True))
        means = {"log10": geometric ** (1 / math.log(10)), "average": average, "no_log": math.exp(average)}
        mean = (means | {"no_root": math.prod(ps)}).get(mistake, geometric)
        return {"precision": ps, "brevity-penalty": [c, r, bp], "bleu": [*ps, bp, bp * mean]}[topic]

    near = [
        [*(m / below for m in _beside(above)), *(above / t for t in _beside(below) if t)]
        for above, below in map(precision, tables)
    ]
    near.append([*(penalty(other, length()) for other in _beside(c)), *(penalty(c, r) for r in _beside(length()))])
    record = _record(topic, words, references, preset, **({"max_order": orders} if orders else {}))
    miscounted: dict[int, Row] = dict(enumerate(near)) if orders else {1: _beside(length())}
    return Draft(record, row(), list(map(row, mistakes.split())), miscounted)


def _rouge(n: str, repeated: int, fullness: float, averages: bool, beta: int, phrases: Phrases, preset: str) -> Draft:
    words, [reference] = phrases.pair(1, repeated, "unequal", fullness)
    if n == "L":
        lcs = [0] * (len(words) + 1)
        for word in reference:
            above = lcs[:]
            for j, other in enumerate(words):
                lcs[j + 1] = above[j] + 1 if word == other else max(above[j + 1], lcs[j])
        overlap, wrong = lcs[-1], SequenceMatcher(None, reference, words, autojunk=False).find_longest_match().size
        totals = len(reference), len(words)
    else:
        ours, theirs = _grams(int(n), words), _grams(int(n), reference)
        overlap, wrong = (ours & theirs).total(), sum(ours[gram] for gram in theirs)
        totals = theirs.total(), ours.total()
    if preset == "rouge-score" and phrases.language == "ko":  # Its tokenizer deletes Hangul.
        overlap = 0

    def row(overlap: int, below: Sequence[int] = totals, squared: int = beta**2) -> Row:
        r, p = (overlap / total for total in below)
        return overlap, r, p, overlap and (1 + squared) * p * r / (r + squared * p)

    right = row(overlap)
    mistaken = [row(wrong), *[(*right[:3], (right[1] + right[2]) / 2)] * averages]
    mistaken += [row(overlap, squared=beta)] * (beta > 1)
    preset = preset if preset == "rouge-score" else "textbook"
    record = _record(f"rouge{n}", words, [reference], preset, **({"beta": beta} if beta > 1 else {}))
    miscounted = {0: _beside(overlap), 1: [overlap / total for total in _beside(totals[0]) if total]}
    return Draft(record, right, mistaken, miscounted, row(overlap, totals[::-1]))


def _chain(fullness: float, denominators: tuple[int, ...], phrases: Phrases, _: str) -> Draft:
    draw, words = phrases.draw, phrases.words(phrases.meaning(), fullness)
    ratios = [(draw.randrange(1, below), below) for below in draw.choices(denominators, k=len(words))]
    factors, n = [above / below for above, below in ratios], len(words)
    p, added = math.prod(factors), sum(factors)
    mistaken: list[Row] = [(added, added ** (-1 / n)), (p, 1 / p), (p, p ** (1 / n)), (p, math.exp(-math.log10(p) / n))]
    record = _record("chain-rule", [f"{above}/{below}" for above, below in ratios], [], tokens=words)
    return Draft(record, (p, p ** (-1 / n)), mistaken, {1: [p ** (-1 / other) for other in _beside(n)]})


def _conditional(topic: str, size: int, n: int, phrases: Phrases, _: str) -> Draft:
    corpus, sentence = phrases.corpus(size)
    gram = phrases.draw.choice([tuple(sentence[at : at + n]) for at in range(len(sentence) - n + 1)])
    count, context, words = _grams(n, *corpus)[gram], _grams(n - 1, *corpus)[gram[:-1]], _grams(1, *corpus)
    if topic == "ngram-probability":
        right, *mistaken = ((count, below, count / below) for below in (context, words[gram[-1:]], words.total()))
        return Draft(_record(topic, gram, corpus), right, list(mistaken), {1: _beside(context)})
    v, tokens = len(words) + 1, words.total()
    wrong: list[Row] = [(context, v, count / context), (context, v, (count + 1) / (context + 1))]
    wrong.append((context, tokens, (count + 1) / (context + tokens)))
    miscounted = {1: _beside(v), 2: [other / (context + v) for other in _beside(count + 1)]}
    record = _record(topic, gram, corpus, vocabulary="words+end")
    return Draft(record, (context, v, (count + 1) / (context + v)), wrong, miscounted)


def _perplexity(size: int, phrases: Phrases, _: str) -> Draft:
    corpus, sentence = phrases.corpus(size)
    padded = [["<s>", *words, "</s>"] for words in corpus]
    pairs, singles = _grams(2, *padded), _grams(1, *padded)
    factors = [pairs[pair] / singles[pair[:1]] for pair in pairwise(["<s>", *sentence, "</s>"])]
    p, added, n = math.prod(factors), sum(factors), len(factors)
    mistaken: list[Row] = [(p, n, 1 / p), (p, n, p ** (1 / n)), (added, n, added ** (-1 / n))]
    return Draft(_record("perplexity", sentence, corpus), (p, n, p ** (-1 / n)), mistaken, {})


def _twentieths(draw: Random, count: int, is_first: bool) -> list[float]:
    while True:
        shares = [b - a for a, b in pairwise([0, *sorted(draw.sample(range(1, 20), count - 1)), 20])]
        if len(set(shares)) == count and (not is_first or max(shares) - min(shares) <= 4):
            return [share / 20 for share in shares]


def _beam(branches: tuple[int, ...], phrases: Phrases, _: str) -> Draft:
    parts = [part for part in phrases.orders[0] if part not in phrases.optional][-len(branches) :]
    rows: dict[str, dict[str, float]] = {}
    prefixes = [""]
    for part, count in zip(parts, branches, strict=True):
        words = phrases.draw.sample(sorted({entry.split("|")[0].split()[-1] for entry in phrases.parts[part]}), count)
        rows |= {
            prefix: dict(zip(words, _twentieths(phrases.draw, count, not prefix), strict=True)) for prefix in prefixes
        }
        prefixes = [f"{prefix} {word}".strip() for prefix in prefixes for word in words]

    def best(width: int | None) -> list[float]:
        """Its factors. A tie goes to the child of the likelier parent."""
        beam: list[tuple[str, list[float]]] = [("", [])]
        for _ in branches:
            longer = [(f"{text} {word}".strip(), [*ps, p]) for text, ps in beam for word, p in rows[text].items()]
            beam = sorted(longer, key=lambda found: -round(math.prod(found[1]), 12))[:width]
        return beam[0][1]

    greedy, beam, exhaustive = (math.prod(best(width)) for width in (1, 2, None))
    mistaken: list[Row] = [(greedy, beam, greedy), (sum(best(1)), beam, sum(best(2)))]
    mistaken += [(greedy, beam, exhaustive)] * (len(branches) > 2)
    lines = [
        [f"{prefix or '<s>'}:", ", ".join(f"{word} {p:g}" for word, p in row.items())] for prefix, row in rows.items()
    ]
    return Draft(_record("beam-search", ["2"], lines), (greedy, beam, beam), mistaken, {})


def _cosine(size: int, lowest: int, phrases: Phrases, _: str) -> Draft:
    a, b = (phrases.draw.choices([number for number in range(lowest, 10) if number], k=size) for _ in range(2))
    dot, la, lb = sum(x * y for x, y in zip(a, b, strict=True)), math.hypot(*a), math.hypot(*b)
    mistaken: list[Row] = [
        (dot, la**2, lb**2, dot / (la * lb) ** 2),
        (dot, la, lb, dot),
        (dot, la, lb, dot / (la + lb)),
    ]
    record = _record("cosine", list(map(str, a)), [list(map(str, b))])
    return Draft(record, (dot, la, lb, dot / (la * lb)), mistaken, {})


def _windows(window: int, size: int, phrases: Phrases, _: str) -> Draft:
    corpus = [phrases.words(phrases.meaning(), 0.3) for _ in range(size)]
    tokens, inner = sum(map(len, corpus)), sum(max(len(words) - 2 * window, 0) for words in corpus)
    one_side = sum(min(at, window) for words in corpus for at in range(len(words)))
    mistaken: list[Row] = [(tokens, one_side), (tokens, 2 * window * tokens), (inner, 2 * window * inner)]
    miscounted = {0: _beside(tokens), 1: _beside(2 * one_side)}
    return Draft(_record("training-pairs", [str(window)], corpus), (tokens, 2 * one_side), mistaken, miscounted)


_PENALTY, _MEAN, _CLIP = "unpenalised inverted", "log10 average no_log no_root", "unclipped summed"
RECIPES: dict[str, list[Callable[[Phrases, str], Draft]]] = {
    "precision": [
        partial(_bleu, "precision", "unclipped", 1, (1, 2, "unequal", 0.3)),
        partial(_bleu, "precision", f"{_CLIP} distinct", 1, (2, 2, "unequal", 0.5)),
        partial(_bleu, "precision", f"{_CLIP} distinct", 2, (3, 2, "unequal", 0.5)),
    ],
    "brevity-penalty": [
        partial(_bleu, "brevity-penalty", _PENALTY, 0, (1, 0, "short", 0.5)),
        partial(_bleu, "brevity-penalty", f"{_PENALTY} shortest", 0, (2, 0, "short of closest", 0.5)),
        partial(_bleu, "brevity-penalty", "longer", 0, (3, 0, "tied", 0.5)),
    ],
    "bleu": [
        partial(_bleu, "bleu", f"{_PENALTY} {_MEAN}", 2, (1, 0, "short", 0.3)),
        partial(_bleu, "bleu", f"{_PENALTY} {_MEAN} {_CLIP}", 2, (2, 2, "short", 0.6)),
        partial(_bleu, "bleu", f"longer {_MEAN} {_CLIP}", 3, (2, 2, "tied", 0.6)),
    ],
    "rouge-n": [
        partial(_rouge, *how) for how in [("1", 2, 0.3, True, 1), ("2", 3, 0.5, True, 1), ("2", 3, 0.7, False, 2)]
    ],
    "rouge-l": [partial(_rouge, "L", 0, *how) for how in [(0.3, False, 1), (0.5, True, 1), (0.8, False, 2)]],
    "chain-rule": [partial(_chain, *how) for how in [(0, (2, 4, 5)), (0.2, (3, 4, 5, 10)), (0.5, (5, 6, 8, 10, 20))]],
    "ngram-probability": [partial(_conditional, "ngram-probability", *how) for how in [(4, 2), (6, 2), (7, 3)]],
    "add-one": [partial(_conditional, "add-one", *how) for how in [(3, 2), (5, 2), (6, 3)]],
    "perplexity": [partial(_perplexity, size) for size in (3, 4, 6)],
    "beam-search": [partial(_beam, branches) for branches in [(2, 2), (3, 2), (3, 2, 2)]],
    "cosine": [partial(_cosine, *how) for how in [(2, 1), (3, 1), (4, -5)]],
    "training-pairs": [partial(_windows, *how) for how in [(1, 1), (2, 1), (3, 2)]],
}
"""Each topic's easy, medium and hard."""


def exercise(topic: str, difficulty: str, seed: object, language: str, preset: str) -> Record:
    level = DIFFICULTIES.index(OneOf(DIFFICULTIES).check("difficulty", difficulty))
    recipe = RECIPES[OneOf(RECIPES).check("topic", topic)][level]
    phrases = Phrases(Random(f"{topic}/{difficulty}/{seed}"), language)
    for _ in range(MOST_ATTEMPTS):
        if _is_telling(draft := recipe(phrases, preset)):
            return draft.record
    raise InputError("no_exercise", preset=preset, topic=topic, difficulty=difficulty)


def _is_telling(draft: Draft) -> bool:
    right = draft.right
    if min(right) <= 1e-9 or any(_alike(row[-1], right[-1]) for row in draft.mistaken):
        return False
    rows = [right]
    for row in filter(None, [draft.swapped, *draft.mistaken]):
        if any(all(map(_alike, row, other)) for other in rows):
            return False
        first = next(at for at in range(len(right)) if not _alike(row[at], right[at]))
        if any(_alike(row[first], value) for value in draft.miscounted.get(first, ())):
            return False
        rows.append(row)
    return True


def _alike(a: float, b: float) -> bool:
    return abs(a - b) <= DISTINCT_BY * max(abs(a), abs(b))
