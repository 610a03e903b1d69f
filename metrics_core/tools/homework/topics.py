"""The topics of homework. One entry here offers a topic on Check and Practice, and in assignments."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from metrics_core.scoring.rouge_variants import VARIANTS
from metrics_core.support.rules import OneOf, listed
from metrics_core.text.segments import Segments
from metrics_core.tools.homework.kinds.attention import AttentionQuestion
from metrics_core.tools.homework.kinds.beam_search import BeamQuestion
from metrics_core.tools.homework.kinds.bleu import BleuQuestion, PenaltyQuestion, PrecisionQuestion
from metrics_core.tools.homework.kinds.bpe import BpeQuestion
from metrics_core.tools.homework.kinds.chain_rule import ChainQuestion, PerplexityQuestion
from metrics_core.tools.homework.kinds.conditional import AddOneQuestion, CountingQuestion
from metrics_core.tools.homework.kinds.cosine import CosineQuestion
from metrics_core.tools.homework.kinds.edits import DistanceQuestion, TerQuestion, WerQuestion
from metrics_core.tools.homework.kinds.meteor import MeteorQuestion
from metrics_core.tools.homework.kinds.rnn import RnnQuestion
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.kinds.rouge_l import LcsQuestion
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.kinds.smoothed import InterpolationQuestion, KneserNeyQuestion
from metrics_core.tools.homework.kinds.top_p import TopPQuestion
from metrics_core.tools.homework.kinds.training_pairs import PairsQuestion
from metrics_core.tools.homework.questions import Question, Record
from metrics_core.tools.homework.recipes.edits import RewordingRecipe, SpellingRecipe
from metrics_core.tools.homework.recipes.meteor import ParaphraseRecipe
from metrics_core.tools.homework.recipes.models import ChainRecipe, CorpusRecipe, CosineRecipe, TreeRecipe, WindowRecipe
from metrics_core.tools.homework.recipes.networks import AttentionRecipe, RnnRecipe
from metrics_core.tools.homework.recipes.pairs import PairRecipe, short, short_of_closest, tied
from metrics_core.tools.homework.recipes.recipe import Recipe
from metrics_core.tools.homework.recipes.smoothed import SmoothingRecipe
from metrics_core.tools.homework.recipes.tokens import MergeRecipe, NucleusRecipe


@dataclass(frozen=True)
class Topic:
    kind: type[Question]
    easy: Sequence[Recipe]
    """Each exercise is drafted from one of these, picked at random."""
    medium: Sequence[Recipe]
    hard: Sequence[Recipe]
    example: tuple[str, str] | None = None
    """The two texts that a form starts from. A score starts from the learner's own sentences."""
    stored_as: tuple[str, ...] = ()
    """What a record calls it, where that is not the topic's own name."""
    shortlist: int = 10
    """Of so many fair drafts, the one is set whose wrong answers best tell their causes apart. Slow ones have fewer."""


_CLIPPING = ("no_clipping", "summed_references")
_PENALTY = ("no_brevity_penalty", "inverted_brevity_penalty")
_MEAN = ("log_base_10", "arithmetic_mean", "no_logarithm", "no_root")
_ROUGE_N = ("swapped_precision_recall", "no_clipping")
_ROUGE_L = ("swapped_precision_recall", "substring_not_subsequence")
_METEOR = ("weights_swapped", "no_cube", "multiplied_by_penalty")
_COUNTING = ("divided_by_word_count", "divided_by_corpus_size")
_ADDING = ("no_smoothing", "vocabulary_not_added", "tokens_as_vocabulary")
_MIXING = ("weights_reversed", "weights_ignored")
_PERPLEXITY = ("no_root", "perplexity_not_inverted", "added_probabilities")
_WER = ("compared_place_by_place", "divided_by_candidate_length")
_TER = ("no_shifts", "shift_charged_by_word")
_BAKERY = "we bake bread\nwe bake pies\nthey sell bread"

_precision = partial(PairRecipe, "precision", repeats=True)
_penalty = partial(PairRecipe, "brevity-penalty")
_bleu = partial(PairRecipe, "bleu", references=2, repeats=True, fullness=0.6)

TOPICS = {
    "precision": Topic(
        PrecisionQuestion,
        [_precision(("no_clipping",), fullness=0.3, settings={"max_order": 1})],
        [_precision((*_CLIPPING, "distinct_ngrams_only"), references=2, settings={"max_order": 1})],
        [_precision(("summed_references", "distinct_ngrams_only"), references=3, settings={"max_order": 2})],
    ),
    "brevity-penalty": Topic(
        PenaltyQuestion,
        [_penalty(_PENALTY, lengths=short)],
        [_penalty((*_PENALTY, "shortest_reference"), references=2, lengths=short_of_closest)],
        # A tie always gives 1, so it must be rare enough that 1 is a poor guess.
        7 * [_penalty((*_PENALTY, "shortest_reference"), references=4, lengths=short_of_closest)]
        + [_penalty(("longer_on_tie",), references=4, lengths=tied)],
    ),
    "bleu": Topic(
        BleuQuestion,
        [PairRecipe("bleu", (*_PENALTY, *_MEAN), lengths=short, fullness=0.3, settings={"max_order": 2})],
        [_bleu((*_PENALTY, *_MEAN, *_CLIPPING), lengths=short, settings={"max_order": 2})],
        [_bleu(("shortest_reference", *_MEAN, *_CLIPPING), lengths=short_of_closest, settings={"max_order": 3})],
        shortlist=2,
    ),
    "rouge-n": Topic(
        RougeQuestion,
        [PairRecipe("rouge1", (*_ROUGE_N, "arithmetic_mean"), repeats=True, fullness=0.3)],
        [PairRecipe("rouge2", (*_ROUGE_N, "arithmetic_mean"), repeats=True)],
        [PairRecipe("rouge2", (*_ROUGE_N, "beta_not_squared"), repeats=True, fullness=0.7, settings={"beta": 2})],
        stored_as=("rouge1", "rouge2", "rouge3"),
    ),
    "rouge-l": Topic(
        LcsQuestion,
        [PairRecipe("rougeL", _ROUGE_L, fullness=0.3)],
        [PairRecipe("rougeL", (*_ROUGE_L, "arithmetic_mean"))],
        [PairRecipe("rougeL", (*_ROUGE_L, "beta_not_squared"), fullness=0.8, settings={"beta": 2})],
        stored_as=("rougeL",),
    ),
    "edit-distance": Topic(
        DistanceQuestion,
        [SpellingRecipe(longest=5)],
        [SpellingRecipe(longest=7)],
        [SpellingRecipe(7, ("other_substitution_cost",), substitution_cost=2)],
        example=("sitting", "kitten"),
    ),
    "wer": Topic(
        WerQuestion,
        [RewordingRecipe("wer", _WER, reworded=2, fullness=0.1)],
        [RewordingRecipe("wer", _WER, reworded=3)],
        [RewordingRecipe("wer", (*_WER, "other_substitution_cost"), reworded=4, fullness=0.7)],
    ),
    "ter": Topic(
        TerQuestion,
        [RewordingRecipe("ter", ("no_shifts",), reworded=1)],
        [RewordingRecipe("ter", _TER, reworded=2, fullness=0.8)],
        [RewordingRecipe("ter", ("no_shifts", "nearest_reference_length"), reworded=2, references=2)],
        shortlist=2,
    ),
    "meteor": Topic(
        MeteorQuestion,
        [ParaphraseRecipe(_METEOR, synonyms=0, fullness=0.3)],
        [ParaphraseRecipe(_METEOR, synonyms=1)],
        [ParaphraseRecipe(_METEOR, synonyms=2, fullness=0.8)],
    ),
    "bpe": Topic(
        BpeQuestion,
        [MergeRecipe(words=3, merges=2)],
        [MergeRecipe(words=4, merges=3)],
        [MergeRecipe(words=5, merges=4, order_matters=True)],
        example=("lowest", "low 5, lower 2, newest 6, widest 3"),
    ),
    "chain-rule": Topic(
        ChainQuestion,
        [ChainRecipe(0, (2, 4, 5))],
        [ChainRecipe(0.2, (3, 4, 5, 10))],
        [ChainRecipe(0.5, (5, 6, 8, 10, 20))],
        example=("0.5 0.4 0.7", ""),
    ),
    "ngram-probability": Topic(
        CountingQuestion,
        [CorpusRecipe("ngram-probability", _COUNTING, sentences=4)],
        [CorpusRecipe("ngram-probability", _COUNTING, sentences=6)],
        [CorpusRecipe("ngram-probability", _COUNTING, sentences=7, order=3)],
        example=("we bake", _BAKERY),
    ),
    "add-one": Topic(
        AddOneQuestion,
        [CorpusRecipe("add-one", _ADDING, sentences=3)],
        [CorpusRecipe("add-one", _ADDING, sentences=5)],
        [CorpusRecipe("add-one", _ADDING, sentences=6, order=3)],
        example=("we bake", _BAKERY),
    ),
    "interpolation": Topic(
        InterpolationQuestion,
        [SmoothingRecipe("interpolation", (*_MIXING, "other_token_total"), sentences=3, is_seen=False)],
        [SmoothingRecipe("interpolation", _MIXING, sentences=5, is_seen=True)],
        [SmoothingRecipe("interpolation", _MIXING, sentences=6, is_seen=False, order=3)],
        example=("bake bread", _BAKERY),
    ),
    "kneser-ney": Topic(
        KneserNeyQuestion,
        [SmoothingRecipe("kneser-ney", ("plain_unigram",), sentences=3, is_seen=False)],
        [SmoothingRecipe("kneser-ney", ("plain_unigram", "not_discounted"), sentences=4, is_seen=True)],
        [SmoothingRecipe("kneser-ney", ("not_discounted", "followers_as_tokens"), sentences=6, is_seen=True)],
        example=("we bake", _BAKERY),
    ),
    "perplexity": Topic(
        PerplexityQuestion,
        [CorpusRecipe("perplexity", _PERPLEXITY, sentences=3)],
        [CorpusRecipe("perplexity", _PERPLEXITY, sentences=4)],
        [CorpusRecipe("perplexity", _PERPLEXITY, sentences=6)],
        example=("we bake bread", _BAKERY),
    ),
    "beam-search": Topic(
        BeamQuestion,
        [TreeRecipe((2, 2))],
        [TreeRecipe((3, 2))],
        [TreeRecipe((3, 2, 2), ("greedy_not_beam", "no_pruning", "added_probabilities"))],
        example=("2", "<s>: the 0.6, a 0.4\nthe: cat 0.5, dog 0.3, owl 0.2\na: cat 0.1, dog 0.9"),
    ),
    "top-p": Topic(
        TopPQuestion,
        [NucleusRecipe(4)],
        [NucleusRecipe(6, ("top_k_not_rescaled",), {"top_k": 4})],
        [NucleusRecipe(5, ("probabilities_divided_by_t",), {"temperature": 0.5})],
        example=("0.7", "tea 0.5, milk 0.3, juice 0.15, soup 0.05"),
    ),
    "cosine": Topic(
        CosineQuestion,
        [CosineRecipe(size=2, lowest=1)],
        [CosineRecipe(size=3, lowest=1)],
        [CosineRecipe(size=4, lowest=-5)],
        example=("1 2 2", "3 0 4"),
    ),
    "training-pairs": Topic(
        PairsQuestion,
        [WindowRecipe(window=1, sentences=1)],
        [WindowRecipe(window=2, sentences=1)],
        [WindowRecipe(window, sentences) for window in (2, 3) for sentences in (2, 3)],
        example=("2", "the last ferry leaves at six"),
    ),
    "rnn-step": Topic(
        RnnQuestion,
        [RnnRecipe(inputs=1, size=1)],
        [RnnRecipe(inputs=1, size=2)],
        [RnnRecipe(2, 2, ("matrix_transposed", "no_past", "sigmoid_for_tanh", "squashed_apart"))],
        example=(
            "x = (1, 2), h0 = (0.5, -0.5)",
            "Wx = (0.5, 0.1); (0.2, 0.3)\nWh = (0.4, 0.2); (0.1, 0.7)\nb = (0.1, 0.2)",
        ),
    ),
    "attention": Topic(
        AttentionQuestion,
        [AttentionRecipe(2, 2, 1, "dot", ("no_exp", "plain_average", "best_value_only"))],
        [AttentionRecipe(3, 2, 2, "scaled-dot", ("not_scaled", "divided_by_d", "no_exp", "keys_blended"))],
        [AttentionRecipe(4, 3, 1, "scaled-dot", ("no_mask", "masked_with_zero", "masked_after_softmax"), position=3)],
        example=("(2, 1)", "K = (1, 1); (0, 1); (-1, 1)\nV = (2, 4); (0, 0); (4, 1)"),
    ),
}

TYPED_TOPICS = {stored: topic for name, topic in TOPICS.items() for stored in topic.stored_as or (name,)}
"""By a record's name for it, each topic on which a question can be typed."""
KINDS = dict.fromkeys(VARIANTS, RougeQuestion) | {name: topic.kind for name, topic in TYPED_TOPICS.items()}
"""A file or a program may also ask about any other variant of ROUGE."""


def read_question(record: Record) -> Question:
    record.refuse_long()
    return KINDS[OneOf(KINDS).check("topic", record.topic)].read(record)


def question_of(topic: str, first: Any, rest: Any, preset: str = "textbook", /, **settings: Any) -> Question:
    """From a program's values, which may be numbers where a record has text."""
    topic = OneOf(KINDS).spelled("metric", topic)
    if issubclass(KINDS[topic], ScoreQuestion):
        candidate, *references = Segments.of_sentence(first, rest).texts
    else:
        others = [rest] if isinstance(rest, str) else listed("references", rest or [])
        candidate, *references = map(_as_text, [first, *others])
    # Unvalidated, because the kind words its own refusals for a caller.
    record = Record.model_construct(
        topic=topic, candidate=candidate, references=tuple(references), preset=preset, settings=settings
    )
    return read_question(record)


def _as_text(numbers: Any) -> str:
    return str(numbers) if isinstance(numbers, str | int) else " ".join(map(str, listed("candidate", numbers)))
