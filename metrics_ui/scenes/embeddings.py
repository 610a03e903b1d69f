"""Indices, one-hot vectors, the lookup as a product, and the cosine."""

from collections.abc import Sequence

from metrics_core.embeddings.embeddings import embedding, length
from metrics_core.embeddings.vectors import WordVectors, one_hot
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import cell, equation, fraction, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


def embeddings_scene(table: WordVectors, features: Sequence[str], a: str, b: str) -> Scene:
    story = Story()
    _tell_one_hot(story, table, a, b)
    _tell_lookup(story, table, features, a)
    _tell_cosine(story, table, features, a, b)
    return story.scene([("a · b", number(float(table[a] @ table[b]))), ("cos", number(table.similarity(a, b)))])


def _tell_one_hot(story: Story, table: WordVectors, a: str, b: str) -> None:
    words, hot = table.vocabulary, one_hot(table.vocabulary)
    indices = [cell(at) for at in range(len(words))]
    vectors = [[cell(int(x), "" if x else "unmatched") for x in vector] for vector in hot.vectors]
    rows = [row(words_cell(word), index, *vector) for word, index, vector in zip(words, indices, vectors, strict=True)]
    story.chapter(
        t("embeddings.one_hot"),
        parts.table([t("language-model.word"), t("embeddings.index"), *map(str, range(len(words)))], rows),
    )
    story.step(t("embeddings.vocabulary", count=len(words))).focus(indices)
    story.step(t("embeddings.hot", word=a, index=table.row_of(a), count=len(words))).reveal(vectors).focus(
        rows[table.row_of(a)]
    )
    story.step(t("embeddings.equally_far", count=len(words))).focus(rows[table.row_of(a)], rows[table.row_of(b)])


def _tell_lookup(story: Story, table: WordVectors, features: Sequence[str], word: str) -> None:
    hot = one_hot(table.vocabulary)[table.vocabulary[table.row_of(word)]]
    grid = [[cell(number(float(x), 3)) for x in vector] for vector in table.vectors]
    rows = [
        row(words_cell(w), cell(int(x), "" if x else "unmatched"), *cells)
        for w, x, cells in zip(table.vocabulary, hot, grid, strict=True)
    ]
    product = [cell(number(float(x), 3)) for x in embedding(table.row_of(word), table.vectors)]
    story.chapter(
        t("embeddings.lookup"),
        parts.table([t("language-model.word"), "x", *features], rows, row(words_cell("x × E"), None, *product)),
    )
    for column, feature in enumerate(features):
        values = {"feature": feature, "value": number(float(table[word][column]), 3), "zeros": len(hot) - 1}
        story.step(t("embeddings.column", **values)).fill(product[column]).flash(
            "used", (cells[column] for cells in grid)
        )
    story.step(t("embeddings.is_lookup", word=word, index=table.row_of(word))).focus(rows[table.row_of(word)], product)


def _tell_cosine(story: Story, table: WordVectors, features: Sequence[str], a: str, b: str) -> None:
    u, v = table[a].astype(float), table[b].astype(float)
    products = [cell(number(float(x), 4)) for x in u * v]
    rows = [row(words_cell(word), *(number(float(x), 3) for x in vector)) for word, vector in ((a, u), (b, v))]
    dot, lengths, cosine = float(u @ v), [float(length(x)) for x in (u, v)], table.similarity(a, b)
    lines = [equation("a · b", dot), equation(f"|{a}|", lengths[0]), equation(f"|{b}|", lengths[1])]
    lines.append(
        equation("cos", fraction(number(dot, 4), f"{number(lengths[0], 4)} × {number(lengths[1], 4)}"), cosine)
    )
    story.chapter(
        t("embeddings.cosine"),
        parts.columns(parts.table(["", *features], rows, row(words_cell("×"), *products)), el("div.lines", lines)),
    )
    for column, feature in enumerate(features):
        values = {name: number(float(x[column]), 4) for name, x in (("a", u), ("b", v), ("product", u * v))}
        story.step(t("embeddings.product", feature=feature, **values)).fill(products[column])
    story.step(t("embeddings.dot", dot=dot), "dot").fill(lines[0])
    for word, size, line, name in zip((a, b), lengths, lines[1:3], ("length_a", "length_b"), strict=True):
        story.step(t("embeddings.length", word=word, length=size), name).fill(line)
    story.step(
        t("embeddings.cosine_step" if all(lengths) else "embeddings.no_direction", cosine=cosine), "cosine"
    ).fill(lines[3])
