"""Two translators that differ only in attention: training both, translating with either, and scoring by length."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.attending import translation
from metrics_core.language_models.next_token import END, START
from metrics_core.recurrent import translation_training
from metrics_core.recurrent.translation import Seq2seq, decoder_step
from metrics_core.recurrent.translation_training import Pairs, fit, untrained
from metrics_core.recurrent.translator import Translator
from metrics_core.scoring.bleu import corpus_bleu
from metrics_core.support.arrays import Floats
from metrics_core.support.progress import Progress
from metrics_core.text.numbering import Tokens

SIZES, EPOCHS, MOST_WORDS = (16, 32), 24, 26


def train_both(
    pairs: Pairs, seed: int = 1, epochs: int = EPOCHS, progress: Progress | None = None
) -> dict[str, Seq2seq]:
    """They start from the same weights, and see the same batches in the same order."""
    report = progress or (lambda _: None)
    plain, attentive = untrained(pairs, seed, SIZES), translation.with_attention(untrained(pairs, seed, SIZES))
    fit(plain, translation_training.loss_and_gradients, pairs, seed, epochs, lambda share: report(share / 2))
    fit(attentive, translation.loss_and_gradients, pairs, seed, epochs, lambda share: report((1 + share) / 2))
    return {"plain": plain, "attentive": attentive}


@dataclass(frozen=True, eq=False)
class Translation:
    source: Tokens
    words: Tokens
    """With the end symbol, if it was reached."""
    probabilities: list[float]
    alignment: Floats
    """A row of attention weights for each word written. Empty without attention."""

    @property
    def text(self) -> str:
        return " ".join(word for word in self.words if word != END)


def translate(network: Seq2seq, sentence: str) -> Translation:
    """Greedily: the likeliest word, each time."""
    read = Translator(network, sentence)
    state, H = read.encoded[-1], translation.memory_of(read.encoded)
    has_attention = len(network.w_out) > network.decoder.size
    words, probabilities, alignment = [START], [], []
    while words[-1] != END and len(words) <= MOST_WORDS:
        last = np.array([network.target_words.index(words[-1])])
        if has_attention:
            state, [p], looked = translation.attentive_step(network, last, state, H)
            alignment.append(looked.weights[0, 0])
        else:
            state, [p] = decoder_step(network, last, state)
        words.append(network.target_words[p.argmax()])
        probabilities.append(float(p.max()))
    return Translation(read.source, tuple(words[1:]), probabilities, np.array(alignment, dtype=float))


def bleu_by_length(network: Seq2seq, pairs: Pairs) -> Sequence[tuple[int, float]]:
    """Corpus BLEU of the sentences with each number of source words."""
    curve = []
    for n in sorted({len(s.split()) for s, _ in pairs}):
        own = [p for p in pairs if len(p[0].split()) == n]
        outputs = [translate(network, s).text for s, _ in own]
        references = [reference for _, reference in own]
        bleu = corpus_bleu(outputs, references).score
        curve.append((n, bleu))
    return curve
