"""Trains the word vectors that the lessons' examples open with: python -m scripts.make_vectors"""

import numpy as np

from metrics_core.embeddings.word2vec_corpus import Corpus
from metrics_core.embeddings.word2vec_training import train
from metrics_ui import shipped
from metrics_ui.i18n import LANGUAGES


def main() -> None:
    for corpus, trainings in shipped.WORD2VEC_TRAININGS.items():
        for lang in LANGUAGES:
            for settings in trainings:
                model = train(Corpus.of(shipped.lines(corpus, lang)), settings)
                # Only the word2vec lesson, which has the royals, shows the words on their way.
                snapshots = model.snapshots if corpus == "royals" else model.snapshots[-1:]
                np.savez_compressed(
                    shipped.word2vec_file(corpus, lang, settings),
                    vocabulary=np.array(model.vocabulary),
                    losses=model.losses,
                    epochs=[snapshot.epoch for snapshot in snapshots],
                    w=[snapshot.w for snapshot in snapshots],
                    w_out=[snapshot.w_out for snapshot in snapshots],
                )


if __name__ == "__main__":
    main()
