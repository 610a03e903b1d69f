"""One training step of the translator beside PyTorch, on one core: python -m benchmarks.recurrent"""

import numpy as np
import torch

from benchmarks.scoring import race
from metrics_core.recurrent.training import Adam
from metrics_core.recurrent.translation import EMBEDDING, HIDDEN, Seq2seq
from metrics_core.recurrent.translation_training import BATCH, loss_and_gradients

WORDS = 36


def main():
    torch.set_num_threads(1)
    source, target = (np.random.default_rng(0).integers(WORDS - 1, size=(length, BATCH)) for length in (5, 10))
    network = Seq2seq.random([""] * WORDS, [""] * WORDS, 0)
    optimiser = Adam(network.weights, 1e-4)
    tables = [torch.nn.Embedding(WORDS, EMBEDDING) for _ in range(2)]
    encoder, decoder, output = (
        torch.nn.LSTM(EMBEDDING, HIDDEN),
        torch.nn.LSTM(EMBEDDING, HIDDEN),
        torch.nn.Linear(HIDDEN, WORDS - 1),
    )
    parameters = list(torch.nn.ModuleList([*tables, encoder, decoder, output]).parameters())
    adam, x, y = torch.optim.Adam(parameters, 1e-4), torch.tensor(source), torch.tensor(target)

    def theirs():
        adam.zero_grad()
        hs = decoder(tables[1](y[:-1]), encoder(tables[0](x))[1])[0]
        torch.nn.functional.cross_entropy(output(hs).flatten(0, 1), y[1:].flatten()).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 5)
        adam.step()

    race(
        "Translator's training step",
        "2×",
        "PyTorch",
        theirs,
        lambda: optimiser.step(loss_and_gradients(network, source, target)[1]),
    )


if __name__ == "__main__":
    main()
