"""The mathematics of Metrics Lab. The candidate comes first, references second, and scores are on 0–1."""

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.embeddings.word2vec_training import train_word2vec
from metrics_core.language_models.chain_rule import chain_rule
from metrics_core.language_models.decoding import beam_search, exhaustive_search, greedy_search
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.sampling import sample
from metrics_core.language_models.table import TableModel
from metrics_core.scoring.bleu import corpus_bleu, sentence_bleu
from metrics_core.scoring.catalogue import sentence_score
from metrics_core.scoring.chrf import corpus_chrf, sentence_chrf
from metrics_core.scoring.presets import PRESETS
from metrics_core.scoring.rouge import corpus_rouge, sentence_rouge
from metrics_core.scoring.significance import paired_bootstrap
from metrics_core.scoring.tokens import tokenize
from metrics_core.support.messages import InputError, Notice
from metrics_core.support.ratio import Ratio
from metrics_core.support.version import __version__
from metrics_core.text.ngrams import ngrams
from metrics_core.tools.files.aligned import read_test_set
from metrics_core.tools.homework.checking import check_answers

__all__ = [
    "PRESETS",
    "InputError",
    "NgramModel",
    "Notice",
    "Ratio",
    "TableModel",
    "WordVectors",
    "__version__",
    "beam_search",
    "chain_rule",
    "check_answers",
    "corpus_bleu",
    "corpus_chrf",
    "corpus_rouge",
    "exhaustive_search",
    "greedy_search",
    "ngrams",
    "paired_bootstrap",
    "read_test_set",
    "sample",
    "sentence_bleu",
    "sentence_chrf",
    "sentence_rouge",
    "sentence_score",
    "tokenize",
    "train_word2vec",
]
