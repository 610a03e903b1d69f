"""An n-gram language model: only the last n − 1 tokens matter (the Markov assumption)."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from metrics_core.language_models import smoothing as smooth
from metrics_core.language_models.chain_rule import Chain, Factor
from metrics_core.language_models.counts import END_ID, FIRST_WORD_ID, START_ID, UNKNOWN_ID, Counts
from metrics_core.language_models.next_token import (
    END,
    START,
    Distribution,
    LanguageModel,
    counted_ratio,
    sentence_list,
)
from metrics_core.language_models.ngram_corpus import numbered, one_each, padded, run_on, vocabulary_of
from metrics_core.language_models.ngram_settings import NGRAM_PRESETS, VOCABULARIES, usual_settings
from metrics_core.scoring.settings import MAX_ORDER
from metrics_core.support.arrays import Floats, Ints
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.rules import OneOf, Whole, changed, listed
from metrics_core.text.numbering import Numbered, Tokens, tokenize_all


def markov_context(history: Tokens, n: int) -> Tokens:
    """All that the model sees of the words so far: the last n − 1, with start symbols before the first.

    >>> markov_context(("we", "bake"), 2), markov_context(("we",), 3)
    (('bake',), ('<s>', 'we'))
    """
    with_starts = (START,) * (n - 1) + history
    forgotten = len(with_starts) - (n - 1)
    return with_starts[forgotten:]


class NgramModel(LanguageModel):
    """
    >>> model = NgramModel(["I am Sam", "Sam I am", "I do not like green eggs and ham"])
    >>> model.probability("Sam", ["am"]), model.probability("</s>", ["Sam"])
    (0.5, 0.5)
    """

    def __init__(
        self,
        sentences: Iterable[str],
        order: int = 2,
        smoothing: str = "none",
        preset: str = "textbook",
        **settings: Any,
    ) -> None:
        self.order = Whole(1, MAX_ORDER).check("order", order)
        self.preset, self._changes = OneOf(NGRAM_PRESETS).check("preset", preset), settings
        self._smooth_by(smoothing)
        self.lambdas, self._ends = self.settings.lambdas_for(order), self.settings.end_symbols(order)

        lines = sentence_list(sentences)
        texts = numbered(one_each(lines), self.settings)
        self._run_on, self._has_one_word_sentences = run_on(lines), bool((texts.lengths == 1).any())
        if not len(texts.ids):
            raise InputError("empty_corpus")
        symbols = [START, END, "<UNK>" if preset == "nltk" else "<unk>"]
        self.spellings, own_ids = vocabulary_of(texts, symbols, self.settings.min_count)
        self._ids = dict(zip(self.spellings, range(len(self.spellings)), strict=True))

        tokens, offsets = self._padded(texts, own_ids)
        # NLTK counts every n-gram of the padded sentence, even those that end in a start symbol.
        counted = [offsets >= (n if preset == "nltk" else order - 1) for n in range(order)]
        self.counts = Counts(tokens, len(self.spellings), counted)

    def _smooth_by(self, smoothing: str) -> None:
        self.smoothing = OneOf(smooth.SMOOTHINGS).spelled("smoothing", smoothing)
        self.settings = changed(usual_settings(self.preset, self.smoothing), self._changes)

    def with_smoothing(self, smoothing: str) -> Self:
        """Another model from the same counts."""
        other = copy(self)
        other._smooth_by(smoothing)
        return other

    @cached_property
    def _vocabulary_ids(self) -> Ints:
        is_used = {START_ID: self.order > 1, END_ID: self._ends > 0, UNKNOWN_ID: True}
        symbols = [symbol for symbol in VOCABULARIES[self.settings.vocabulary] if is_used[symbol]]
        return np.array([*range(FIRST_WORD_ID, len(self.spellings)), *symbols] or [UNKNOWN_ID])

    @cached_property
    def vocabulary(self) -> Tokens:
        """What the model shares its probability among. Its size is the V of smoothing."""
        return tuple(self.spellings[number] for number in self._vocabulary_ids)

    @property
    def notices(self) -> tuple[Notice, ...]:
        leaks = self.smoothing != "none" and self._ends and self.settings.vocabulary == "words"
        is_nltk = self.preset == "nltk"
        applies = {
            "vocabulary_without_end": leaks and self.smoothing != "stupid-backoff",
            "backoff_scores": self.smoothing == "stupid-backoff" and self.order > 1,
            "nltk_lacks_interpolation": is_nltk and self.smoothing == "interpolation",
            "nltk_lacks_unigram_kneser_ney": is_nltk and self.smoothing == "kneser-ney" and self.order == 1,
            "nltk_kneser_ney_leaks": is_nltk and self.smoothing == "kneser-ney" and self.order > 2,
        }
        found = [notice(code) for code in applies if applies[code]]
        return (*found, notice("run_on_line", line=excerpt(self._run_on))) if self._run_on else tuple(found)

    def probability(self, word: str, context: Iterable[str] = ()) -> float:
        """A context shorter than n − 1 is answered at its own order; in NLTK, from that order's continuation counts."""
        tokens = [self._standard(token) for token in [*listed("context", context), word]]
        if len(tokens) > self.order and self.preset == "nltk" and self.smoothing in ("none", "add-k"):
            # There, too long a context is an unseen one.
            return 0.0 if self.smoothing == "none" else 1 / len(self.vocabulary)
        return float(self.estimate(self.encoded([tokens[-self.order :]]))[0])

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        ids = np.union1d(self._vocabulary_ids, [END_ID] if self._ends else []).astype(np.int64)
        tokens = [self.spellings[number] for number in ids]
        contexts = self.encoded([markov_context(prefix, self.order) for prefix in prefixes])
        return [
            Distribution(tokens, self.estimate(np.column_stack([np.tile(row, (len(ids), 1)), ids]))) for row in contexts
        ]

    def tokenize(self, sentence: str) -> Tokens:
        words = numbered([sentence], self.settings).tokens(0)
        return words + (END,) * self._ends if words else ()

    def tokenize_all(self, sentences: Sequence[str]) -> list[Tokens]:
        """The words of each sentence that has any, without padding."""
        texts = numbered(one_each(sentences), self.settings)
        return [texts.tokens(text) for text in np.flatnonzero(texts.lengths).tolist()]

    def chain(self, sentence: str) -> Chain:
        """Of several sentences between typed symbols, each starts afresh."""
        sentences = [tokens for tokens in map(self.tokenize, one_each([sentence])) if tokens]
        if not sentences:
            raise InputError("no_words")
        remarks = (notice("run_on_sentence"),) if run_on([sentence]) else ()
        return Chain(tuple(factor for tokens in sentences for factor in self.factors(tokens)), remarks)

    def factors(self, tokens: Tokens) -> list[Factor]:
        contexts = [markov_context(tokens[:at], self.order) for at in range(len(tokens))]
        grams = self.encoded([(*context, token) for context, token in zip(contexts, tokens, strict=True)])
        totals = self.evidence(grams).context_count + self.added * len(self.vocabulary)
        below = totals.tolist() if self.smoothing in ("none", "add-k") else [None] * len(tokens)
        estimates = zip(tokens, contexts, self.estimate(grams).tolist(), below, strict=True)
        return [Factor(token, Fraction(p), context, counted_ratio(p, total)) for token, context, p, total in estimates]

    def token_probabilities(self, sentences: list[str]) -> Floats:
        are_words = len(sentences) > 1 and all(len(text.split()) == 1 for text in sentences)
        if are_words and not self._has_one_word_sentences:
            raise InputError("words_for_sentences", joined=excerpt(" ".join(sentences)))
        texts = numbered(one_each(sentences), self.settings)
        tokens, offsets = self._padded(texts, self.encoded([texts.vocabulary])[0])
        if not len(tokens):
            return np.empty(0)
        return self.estimate(sliding_window_view(tokens, self.order)[offsets[self.order - 1 :] >= self.order - 1])

    @property
    def added(self) -> float:
        return self.settings.k if self.smoothing == "add-k" else 0.0

    def encoded(self, grams: Sequence[Sequence[str]]) -> Ints:
        return np.array([[self._ids.get(token, UNKNOWN_ID) for token in gram] for gram in grams], np.int64)

    def as_known(self, tokens: Sequence[str]) -> Tokens:
        """With the unknown word in place of each that the vocabulary lacks."""
        return tuple(self.spellings[self._ids.get(token, UNKNOWN_ID)] for token in tokens)

    def evidence(self, grams: Ints) -> smooth.Evidence:
        return self.counts.evidence(grams, self.counts.levels[grams.shape[1] - 1])

    def orders(self, grams: Ints) -> list[smooth.Evidence]:
        """What each order has seen, unigram first. Kneser-Ney's lower orders hold continuation counts."""
        highest = self.order if self.preset == "nltk" else grams.shape[1]
        endings = [grams[:, -n:] for n in range(1, grams.shape[1] + 1)]
        if self.smoothing != "kneser-ney":
            return list(map(self.evidence, endings))
        return [*map(self._continued, endings[: highest - 1]), *map(self.evidence, endings[highest - 1 :])]

    def _continued(self, grams: Ints) -> smooth.Evidence:
        if self.preset != "nltk":
            return self.counts.evidence(grams, self.counts.continuations[grams.shape[1] - 1])
        # NLTK treats a sentence's start like any other place, and takes the followers from the raw counts.
        seen = self.counts.evidence(grams, self.counts.plain_continuations[grams.shape[1] - 1])
        return replace(seen, followers=self.evidence(grams).followers)

    def predecessors(self, word: str) -> list[str]:
        """The different tokens that have stood just before the word. The model must count pairs."""
        pairs, [[number]] = self.counts.levels[1], self.encoded([[word]])
        is_before = (pairs.keys % pairs.size == number) & (pairs.counts > 0)
        return [self.spellings[before] for before in pairs.contexts[is_before]]

    def discounted(self, orders: Sequence[smooth.Evidence]) -> Floats:
        """The estimate from these orders alone. Under them all lies a uniform guess, or the unigram undiscounted."""
        if self.settings.uniform_base:
            return smooth.absolute_discounting(orders, self.settings.discount, np.array([1 / len(self.vocabulary)]))
        unigram = smooth.maximum_likelihood(orders[0].count, orders[0].context_count)
        return smooth.absolute_discounting(orders[1:], self.settings.discount, unigram)

    def estimate(self, grams: Ints) -> Floats:
        """For each encoded n-gram, the probability of its last token."""
        if self.smoothing == "interpolation":
            return smooth.interpolation(self.orders(grams), self.lambdas, len(self.vocabulary))
        if self.smoothing == "stupid-backoff":
            return smooth.stupid_backoff(self.orders(grams), self.settings.alpha)
        if self.smoothing in smooth.DISCOUNTED:
            return self.discounted(self.orders(grams))
        seen = self.evidence(grams)
        if self.smoothing == "add-k":
            return smooth.add_k(seen.count, seen.context_count, self.added, len(self.vocabulary))
        return smooth.maximum_likelihood(seen.count, seen.context_count)

    def _standard(self, token: object) -> str:
        if not isinstance(token, str):
            raise InputError("not_text", name="token", type=type(token).__name__)
        return token if token in self._ids else " ".join(tokenize_all([token], self.settings)[0])

    def _padded(self, texts: Numbered, own_ids: Ints) -> tuple[Ints, Ints]:
        """`own_ids` has this model's number for each distinct token of the texts."""
        return padded(own_ids.take(texts.ids), texts.lengths, self.order - 1, self._ends)
