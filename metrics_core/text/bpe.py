"""Byte-pair encoding: a vocabulary of word pieces, learned by joining the commonest neighbours again and again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.rules import Whole
from metrics_core.text.word_counts import one_word, word_counts

Symbols = tuple[str, ...]
Pair = tuple[str, str]
Words = Mapping[Symbols, int]
"""Each distinct word, as it is cut so far, and how often it occurs."""


def learn(words: Words) -> Iterator["Round"]:
    while counts := count_pairs(words):
        # In a tie, max takes the pair seen first.
        best = max(counts, key=counts.__getitem__)
        after = {merge(w, best): words[w] for w in words}
        yield Round(words, counts, best, after)
        words = after


def count_pairs(words: Words) -> Counter[Pair]:
    counts = Counter[Pair]()
    for word, f in words.items():
        for a, b in pairwise(word):
            counts[a, b] += f
    return counts


def merge(word: Symbols, pair: Pair) -> Symbols:
    """From left to right, so that a a a becomes aa a."""
    if pair[0] not in word or pair[1] not in word:
        return word
    symbols: list[str] = []
    for symbol in word:
        if symbols and (symbols[-1], symbol) == pair:
            symbols[-1] += symbol
        else:
            symbols.append(symbol)
    return tuple(symbols)


def encode(letters: Symbols, merges: Iterable[Pair]) -> Symbols:
    symbols = letters
    for pair in merges:  # In the order learned.
        symbols = merge(symbols, pair)
    return symbols


@dataclass(frozen=True)
class Round:
    before: Words
    counts: Counter[Pair]
    best: Pair
    after: Words


def size(words: Words) -> int:
    """How many symbols the whole corpus is."""
    return sum(len(word) * f for word, f in words.items())


def letters_of(word: str, end_of_word: str | None) -> Symbols:
    if end_of_word and end_of_word in word:
        raise InputError("mark_inside_word", word=excerpt(word), mark=end_of_word)
    return (*word, end_of_word) if end_of_word else tuple(word)


@dataclass(frozen=True)
class Bpe:
    words: Words
    """Before any merge."""
    end_of_word: str | None
    merges: list[Pair]
    counts: list[int]
    """How often each merge's pair occurred when it was chosen."""
    notices: Sequence[Notice] = ()

    @property
    def vocabulary(self) -> list[str]:
        """The letters, and then what each merge made."""
        letters = (letter for word in self.words for letter in word)
        return list(dict.fromkeys([*letters, *map("".join, self.merges)]))

    def rounds(self) -> list[Round]:
        """The working. It is done again when asked for, since a large corpus's would fill the memory."""
        return list(islice(learn(self.words), len(self.merges)))

    def letters(self, word: str) -> Symbols:
        return letters_of(one_word(word), self.end_of_word)

    def encode(self, word: str) -> list[str]:
        """A letter that training never saw stays as it is, though the vocabulary lacks it."""
        return list(encode(self.letters(word), self.merges))


MERGES = Whole(0, 100_000)
MOST_WORK = 20_000_000
"""Letters times merges: every round counts afresh."""


def train_bpe(
    word_counts_or_text: Mapping[str, int] | str | Iterable[str], merges: int = 10, end_of_word: str | None = "</w>"
) -> Bpe:
    """A text is cut at spaces, and keeps its case and punctuation. The end mark is a symbol of its own, or None.

    >>> train_bpe({"low": 5, "lower": 2, "newest": 6, "widest": 3}, merges=5).encode("lowest")
    ['low', 'est</w>']
    """
    merges = MERGES.check("merges", merges)
    if end_of_word is not None and not (isinstance(end_of_word, str) and end_of_word):
        raise InputError("unusable_mark", value=excerpt(repr(end_of_word)))
    words = {letters_of(word, end_of_word): f for word, f in word_counts(word_counts_or_text).items()}
    letters = sum(map(len, words))
    if letters * min(merges, letters) > MOST_WORK:
        raise InputError("too_much_merging", letters=letters, merges=merges, most=MOST_WORK // letters)
    chosen = [(found.best, found.counts[found.best]) for found in islice(learn(words), merges)]
    notices = [notice("nothing_left_to_merge", made=len(chosen), asked=merges)] if len(chosen) < merges else []
    return Bpe(words, end_of_word, [pair for pair, _ in chosen], [count for _, count in chosen], notices)
