from .attending.checked import attention
from .embeddings.vectors import WordVectors
from .embeddings.word2vec_training import train_word2vec
from .language_models.chain_rule import chain_rule
from .language_models.decoding import beam_search, exhaustive_search, greedy_search
from .language_models.language_model import NgramModel
from .language_models.sampling import sample, sampling_distribution
from .language_models.table import TableModel
from .scoring.bertscore import corpus_bertscore, sentence_bertscore
from .scoring.bleu import corpus_bleu, sentence_bleu
from .scoring.catalogue import corpus_scores, sentence_score
from .scoring.chrf import corpus_chrf, sentence_chrf
from .scoring.meteor import corpus_meteor, sentence_meteor
from .scoring.presets import PRESETS
from .scoring.rouge import corpus_rouge, sentence_rouge
from .scoring.significance import paired_bootstrap
from .scoring.ter import corpus_ter, sentence_ter
from .scoring.tokens import tokenize
from .scoring.wer import corpus_cer, corpus_wer, sentence_cer, sentence_wer
from .support.messages import InputError, Notice
from .support.ratio import Ratio
from .support.version import __version__
from .text.bpe import train_bpe
from .text.ngrams import ngrams
from .tools.files.aligned import read_test_set
from .tools.homework.checking import check_answers

__all__ = [
    "PRESETS",
    "InputError",
    "NgramModel",
    "Notice",
    "Ratio",
    "TableModel",
    "WordVectors",
    "__version__",
    "attention",
    "beam_search",
    "chain_rule",
    "check_answers",
    "corpus_bertscore",
    "corpus_bleu",
    "corpus_cer",
    "corpus_chrf",
    "corpus_meteor",
    "corpus_rouge",
    "corpus_scores",
    "corpus_ter",
    "corpus_wer",
    "exhaustive_search",
    "greedy_search",
    "ngrams",
    "paired_bootstrap",
    "read_test_set",
    "sample",
    "sampling_distribution",
    "sentence_bertscore",
    "sentence_bleu",
    "sentence_cer",
    "sentence_chrf",
    "sentence_meteor",
    "sentence_rouge",
    "sentence_score",
    "sentence_ter",
    "sentence_wer",
    "tokenize",
    "train_bpe",
    "train_word2vec",
]
