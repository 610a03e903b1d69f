"""One classifier on two kinds of vector, judging sentences that it was not trained on."""

from collections.abc import Mapping, Sequence

from metrics_core.embeddings.transfer_learning import Classifier, Labelled
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


def transfer_scene(
    classifiers: Mapping[str, Classifier], training: Sequence[Labelled], tests: Sequence[Labelled]
) -> Scene:
    """The one-hot classifier comes first."""
    story, (hot, dense) = Story(), classifiers.values()
    seen = {token for example in training for token in example.tokens}
    sheet, rows = parts.columns(), []
    story.chapter(t("transfer-learning.judging"), sheet)
    story.step(
        t(
            "transfer-learning.trained",
            count=len(training),
            hot=hot.table.vectors.shape[1],
            dense=dense.table.vectors.shape[1],
        )
    )
    for example in tests:
        chances = [found.chance_positive(example.tokens) for found in (hot, dense)]
        cells = [
            cell(
                f"{number(p, 2)} {'✓' if found.is_right(example) else '✗'}",
                "matched" if found.is_right(example) else "unmatched",
            )
            for p, found in zip(chances, (hot, dense), strict=True)
        ]
        rows.append(row(words_cell(phrase(example.tokens)), "+" if example.is_positive else "−", *cells))
        known = dense.known(example.tokens)
        values = {"sentence": phrase(example.tokens), "hot": number(chances[0], 2), "dense": number(chances[1], 2)}
        key = "overlap" if seen & set(example.tokens) else "unseen" if known else "unknown"
        story.step(t(f"transfer-learning.{key}", **values)).fill(cells)
    right = {name: sum(map(found.is_right, tests)) for name, found in classifiers.items()}
    scores = {name: f"{count}/{len(tests)}" for name, count in right.items()}
    total = row(words_cell(t("transfer-learning.accuracy")), None, *scores.values())
    story.chapter(t("transfer-learning.accuracy"))
    story.step(t("transfer-learning.result", **dict(zip(("hot", "dense"), scores.values(), strict=True)))).fill(total)
    sheet.add(
        parts.table([t("site.sentence"), t("word2vec.label"), *(f"P(+), {name}" for name in classifiers)], rows, total)
    )
    return story.scene(list(scores.items()))
