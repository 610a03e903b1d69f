"""BERTScore from strings: gets each token's vector and weight, and keeps the working."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from metrics_core.metrics.bertscore import bertscore, cosine_matrix, idf, rescaled
from metrics_core.metrics.rouge import Measures
from metrics_core.scoring.encoder import MAX_TOKENS, load_encoder
from metrics_core.scoring.meaning_settings import LAYERS, TOY, BertScoreSettings
from metrics_core.scoring.presets import preset_settings
from metrics_core.scoring.result import Result
from metrics_core.scoring.toy_vectors import PLACES, toy_vectors
from metrics_core.support.arrays import Floats
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.support.progress import Progress
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.segments import Lengths, References, Segments
from metrics_core.text.tokenizers import without_marks

TOKENS_IN_MEMORY = 25_000
"""So many vectors take 150 MB."""


class Text(NamedTuple):
    tokens: Tokens
    vectors: Floats
    weights: Floats
    """An encoder's [CLS] and [SEP] weigh nothing, but may be another token's best match."""


class Comparison(NamedTuple):
    candidate: Text
    reference: Text

    @property
    def cosines(self) -> Floats:
        return cosine_matrix(self.reference.vectors, self.candidate.vectors)

    @property
    def measures(self) -> Floats:
        """P, R and F before any rescaling."""
        if not (self.candidate.weights.any() and self.reference.weights.any()):
            return np.zeros(3)
        return np.array(bertscore(self.cosines, self.reference.weights, self.candidate.weights))


@dataclass(frozen=True, eq=False, repr=False)
class BertScore(Result[BertScoreSettings]):
    by_line: Measures
    """As in bert-score, each of the three is its own best over the references."""
    counted: list[Tokens]

    measures = ("score", "precision", "recall")

    @cached_property
    def tokens(self) -> list[Tokens]:
        return self.counted

    @property
    def precision(self) -> float:
        return float(self.by_line.precision.mean())

    @property
    def recall(self) -> float:
        return float(self.by_line.recall.mean())

    def score_of(self, sums: Measures, lines: int) -> Floats:
        return sums.f_measure / max(lines, 1)

    def line_details(self) -> dict[str, Any]:
        return {"precision": self.by_line.precision, "recall": self.by_line.recall}

    def textbook_score(self) -> float:
        usual = BertScoreSettings(encoder=self.settings.encoder)
        return _count(self.segments, "textbook", usual)[0].score

    def own_notices(self) -> Iterator[Notice]:
        words, model = dict.fromkeys(word for text in self.tokens for word in text), self.settings.encoder
        if model == TOY and (unlisted := [word for word in words if word not in PLACES]):
            yield notice("no_toy_vector", words=excerpt(", ".join(unlisted), 80))
        if "[UNK]" in words:
            yield notice("encoder_lacks_word")
        letters = (letter for text in self.segments.texts if not text.isascii() for letter in text if letter.isalpha())
        if model.endswith("uncased") and any(letter > "\u036f" for letter in letters):
            yield notice("encoder_is_english")


@dataclass(frozen=True, eq=False, repr=False)
class SentenceBertScore(BertScore):
    reference_scores: tuple[float, ...]
    best_reference: int
    comparison: Comparison
    """With the best reference."""


def _count(
    segments: Segments, preset: str, settings: BertScoreSettings, progress: Progress | None = None
) -> tuple[BertScore, list[Comparison]]:
    """Gives the last line's comparisons too."""
    encoder = None if settings.encoder == TOY else load_encoder(settings.encoder)
    if encoder and settings.layer is None:
        settings = replace(settings, layer=LAYERS[settings.encoder])
    texts = list(map(without_marks, segments.texts)) if encoder and settings.normalize else segments.texts
    tokens = encoder.tokenize(texts) if encoder else tokenize_all(texts, settings)
    if (longest := max(map(len, tokens))) > MAX_TOKENS:
        raise InputError("too_long_for_metric", metric="BERTScore", count=longest, limit=MAX_TOKENS)
    first = segments.first.tolist()
    lines = [tokens[first[line] : first[line + 1]] for line in range(len(segments))]
    weights = _weights(lines, settings.idf) | dict.fromkeys(encoder.marks if encoder else (), 0.0)

    best, comparisons = [], []
    at_once = 1 + TOKENS_IN_MEMORY // (1 + max(sum(map(len, line)) for line in lines))
    for start in range(0, len(lines), at_once):
        batch = lines[start : start + at_once]
        encoded = encoder.vectors({text for line in batch for text in line}, settings.layer or 0) if encoder else {}
        for line in batch:
            vectors = [encoded[text] for text in line] if encoder else toy_vectors(*line)
            candidate, *references = (
                Text(text, own, np.array([weights[token] for token in text]))
                for text, own in zip(line, vectors, strict=True)
            )
            comparisons = [Comparison(candidate, reference) for reference in references]
            best.append(np.max([comparison.measures for comparison in comparisons], axis=0))
        if progress:
            progress(len(best) / len(lines))

    sizes = np.array([len(text) for text in tokens]) - (len(encoder.marks) if encoder else 0)
    longest_references = [sizes[start + 1 : start + len(line)].max() for start, line in zip(first, lines, strict=False)]
    lengths = Lengths(sizes[first[:-1]], np.array(longest_references))
    by_line = Measures(*rescaled(np.transpose(best), settings.rescale))
    return BertScore("bertscore", preset, settings, segments, lengths, by_line, tokens), comparisons


def _weights(lines: Sequence[Sequence[Tokens]], by_rarity: bool) -> dict[str, float]:
    references = [text for line in lines for text in line[1:]]
    if by_rarity and len(set(references)) < 2:
        raise InputError("idf_needs_references")
    having = Counter(token for text in references for token in set(text))
    vocabulary = {token for line in lines for text in line for token in text}
    return {token: idf(having[token], len(references)) if by_rarity else 1.0 for token in vocabulary}


def sentence_bertscore(
    candidate: str, references: References, preset: str = "textbook", **settings: Any
) -> SentenceBertScore:
    """An encoder is downloaded on first use, and needs the `models` extra. `encoder="toy"` needs neither.

    >>> round(sentence_bertscore("great movie", "good film", encoder="toy").score, 4)
    0.96
    """
    chosen = preset_settings(BertScoreSettings, "bertscore", preset, settings)
    result, comparisons = _count(Segments.of_sentence(candidate, references), preset, chosen)
    scores = rescaled(np.array([comparison.measures[2] for comparison in comparisons]), chosen.rescale)
    best = int(scores.argmax())
    return SentenceBertScore(
        **vars(result), reference_scores=tuple(scores.tolist()), best_reference=best, comparison=comparisons[best]
    )


def corpus_bertscore(
    candidates: Iterable[str],
    references: Iterable[References],
    preset: str = "textbook",
    *,
    progress: Progress | None = None,
    **settings: Any,
) -> BertScore:
    """The mean of the lines' scores. `references[i]` belongs to `candidates[i]`."""
    chosen = preset_settings(BertScoreSettings, "bertscore", preset, settings)
    return _count(Segments.of_corpus(candidates, references), preset, chosen, progress)[0]
