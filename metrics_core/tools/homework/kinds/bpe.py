"""A question on learning a few BPE merges, and encoding a word with them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError
from metrics_core.support.rules import OneOf, Whole
from metrics_core.text.bpe import Bpe, Pair, Symbols, count_pairs, encode, learn, train_bpe
from metrics_core.text.tokenizers import normalize
from metrics_core.text.word_counts import read_word_counts
from metrics_core.tools.homework.mistakes import Slip
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.sheet import Form, Judged, Sheet, Step, Words, fixed

MERGES, MARKS = Whole(1, 10), OneOf(("</w>", "_"))
UNWEIGHTED, STALE, LONGEST = Slip("word_counts_ignored"), Slip("pairs_not_recounted"), Slip("longest_match")


@dataclass(frozen=True, eq=False)
class BpeQuestion(Question):
    bpe: Bpe
    letters: Symbols
    """Of the word to encode."""

    @classmethod
    def read(cls, record: Record) -> Self:
        record.refuse_settings("merges", "end_of_word")
        merges, mark = record.settings.get("merges", 3), record.settings.get("end_of_word", "</w>")
        counts = read_word_counts("\n".join(record.references))
        bpe = train_bpe(counts, MERGES.check("merges", merges), mark and MARKS.check("end_of_word", mark))
        for found in bpe.notices:
            raise InputError(found.code, **found.values)
        return cls(record, bpe, bpe.letters(record.candidate))

    @property
    def main_steps(self) -> list[str]:
        return list(self.sheet.steps)

    @cached_property
    def sheet(self) -> Sheet:
        words, merges, letters = self.bpe.words, self.bpe.merges, self.letters
        others = {
            UNWEIGHTED: [found.best for found in islice(learn(dict.fromkeys(words, 1)), len(merges))],
            STALE: [pair for pair, _ in count_pairs(words).most_common(len(merges))],
        }
        steps = []
        for at, found in enumerate(self.bpe.rounds()):
            chosen = {slip: pairs[at] for slip, pairs in others.items() if at < len(pairs)}
            steps.append(_symbols_step("merge", at + 1, found.best, chosen, found.counts.__getitem__))

        cuts = {slip: encode(letters, pairs) for slip, pairs in others.items()}
        cuts[LONGEST] = longest_first(letters, self.bpe.vocabulary)
        steps.append(_symbols_step("encoded", None, encode(letters, merges), cuts, len))

        def size(pairs: Sequence[Pair], weighted: bool = True) -> int:
            return sum(len(encode(word, pairs)) * (f if weighted else 1) for word, f in words.items())

        sizes = {
            UNWEIGHTED: size(others[UNWEIGHTED], weighted=False),
            Slip(UNWEIGHTED.code, "in the merges"): size(others[UNWEIGHTED]),
            Slip(UNWEIGHTED.code, "in the total"): size(merges, weighted=False),
            STALE: size(others[STALE]),
        }
        slips = {slip: fixed(value) for slip, value in sizes.items()}
        return Sheet([*steps, Step("corpus_size", fixed(size(merges)), slips, Form.COUNT)])


def longest_first(letters: Symbols, vocabulary: Sequence[str]) -> Symbols:
    """From the left, the longest piece that the vocabulary has. WordPiece does this, and BPE does not."""
    pieces = []
    while letters:
        end = max(at for at in range(1, len(letters) + 1) if at == 1 or "".join(letters[:at]) in vocabulary)
        pieces.append("".join(letters[:end]))
        letters = letters[end:]
    return tuple(pieces)


def _symbols_step(
    family: str, which: int | None, right: Symbols, slips: Mapping[Slip, Symbols], value: Callable[..., int]
) -> Step:
    def says(written: str, symbols: Symbols) -> bool:
        """As e s, e + s, (e, s) or e + s → es. A merge may also be given as the symbol that it makes."""
        text = normalize(written).lower()
        bare = re.sub(r"""[+,·|/](?!w>)|[()\[\]"'“”]""", " ", re.split("→|->|=", text)[0])
        wanted = [symbol.lower() for symbol in symbols]
        return wanted in (text.split(), bare.split()) or (which is not None and bare.split() == ["".join(wanted)])

    def judge(written: str) -> Judged:
        is_right = says(written, right)
        return Judged(is_right, value(right), tuple(s for s in slips if says(written, slips[s]) and not is_right))

    formulas = {slip: fixed(value(symbols)) for slip, symbols in slips.items()}
    return Step(family, fixed(value(right)), formulas, Form.WORDS, which, words=Words(" ".join(right), judge))
