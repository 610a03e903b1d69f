"""Trains the toy Transformer of each language: python -m scripts.make_self_attention

Its sentences end in a verb that depends on two earlier words: who, and when. Weights are rounded to one decimal
place, so that every number in the lesson can be checked by hand.
"""

import json
from itertools import groupby, product

import numpy as np

from metrics_core.attending.attention import dot_backward
from metrics_core.attending.self_attention import UNKNOWN, ToyTransformer, transformer
from metrics_core.language_models.next_token import END
from metrics_core.recurrent.training import Adam, cross_entropy
from metrics_core.recurrent.translation_training import table_gradient
from metrics_core.support.arrays import Floats, Ints
from metrics_ui.paths import ASSETS

WIDTH, HEADS, HEAD_WIDTH, POSITIONS = 6, 3, 2, 10
EPOCHS, RATE, DECAY, UNKNOWN_SHARE = 300, 0.03, 0.001, 0.03
SEEDS = {"en": 7, "ko": 6}
"""Of the first eight, those whose heads are easiest to tell apart."""

# The past and the present; what may stand before the animal; each animal's verbs; what may stand after it.
GRAMMARS = {
    "en": (
        ("yesterday", "today"),
        ("the", "the old", "the small"),
        {"dog": ("barked", "barks"), "cat": ("meowed", "meows"), "bird": ("sang", "sings")},
        ("", "outside", "upstairs", "next door"),
    ),
    "ko": (
        ("어제", "지금"),
        ("", "늙은", "작은"),
        {"개가": ("짖었다", "짖는다"), "고양이가": ("울었다", "운다"), "새가": ("지저귀었다", "지저귄다")},
        ("", "크게", "마당에서 크게", "밖에서 크게"),
    ),
}


def sentences(lang: str) -> list[list[str]]:
    times, before, verbs, after = GRAMMARS[lang]
    return [
        f"{times[tense]} {opening} {animal} {rest} {verbs[animal][tense]} {END}".split()
        for tense, opening, animal, rest in product(range(2), before, verbs, after)
    ]


def weights_of(model: ToyTransformer) -> dict[str, Floats]:
    return {name: array for name, array in vars(model).items() if name != "vocabulary"}


def loss_and_gradients(model: ToyTransformer, read: Ints, wanted: Ints) -> tuple[float, list[Floats]]:
    """Words are [sentence, position]."""

    def summed(inputs: Floats, gradient: Floats) -> Floats:
        return np.tensordot(inputs, gradient, axes=([0, 1], [0, 1]))

    result = transformer(model, read)
    loss, errors = cross_entropy(result.probabilities.reshape(read.size, -1), wanted.ravel())
    errors = errors.reshape(result.probabilities.shape)
    dH = errors @ model.w_out.T
    dX, d_heads = dH.copy(), []
    for one, weights, d_output in zip(result.heads, model.heads, np.split(dH @ model.Wo.T, HEADS, 2), strict=True):
        gradients = dot_backward(d_output, one, scale=HEAD_WIDTH**-0.5)
        d_heads.append([summed(result.X, gradient) for gradient in gradients])
        dX += sum(gradient @ W.T for gradient, W in zip(gradients, weights, strict=True))
    d_positions = np.pad(dX.sum(axis=0), ((0, POSITIONS - read.shape[1]), (0, 0)))
    d_embeddings = table_gradient(model.embeddings, read, dX)
    return loss, [d_embeddings, d_positions, np.array(d_heads), summed(result.joined, dH), summed(result.H, errors)]


def trained(lang: str, seed: int) -> ToyTransformer:
    draw, corpus = np.random.default_rng(seed), sorted(sentences(lang), key=len)
    vocabulary = [*sorted({word for words in corpus for word in words} - {END}), END, UNKNOWN]
    batches = [np.array([list(map(vocabulary.index, words)) for words in group]) for _, group in groupby(corpus, len)]
    size = len(vocabulary)
    shapes = [(size, WIDTH), (POSITIONS, WIDTH), (HEADS, 3, WIDTH, HEAD_WIDTH), (WIDTH, WIDTH), (WIDTH, size)]
    model = ToyTransformer(vocabulary, *(draw.normal(0, 0.3, shape) for shape in shapes))
    optimiser = Adam(list(weights_of(model).values()), RATE)
    for epoch in range(EPOCHS):
        optimiser.rate = RATE * (1 - epoch / EPOCHS)
        for batch in batches:
            read = np.where(draw.random(batch.shape) < UNKNOWN_SHARE, size - 1, batch)[:, :-1]
            _, gradients = loss_and_gradients(model, read, batch[:, 1:])
            optimiser.step([gradient + DECAY * w for gradient, w in zip(gradients, optimiser.weights, strict=True)])
    return ToyTransformer(vocabulary, *(array.round(1) + 0.0 for array in weights_of(model).values()))


def main() -> None:
    for lang, seed in SEEDS.items():
        model = trained(lang, seed)
        stored = {"vocabulary": model.vocabulary} | {name: w.tolist() for name, w in weights_of(model).items()}
        text = json.dumps(stored, ensure_ascii=False) + "\n"
        (ASSETS / "attention" / f"transformer.{lang}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
