"""Indices, one-hot vectors, the lookup as a product, and the cosine as the angle between two arrows."""

import math
from collections.abc import Sequence

import numpy as np

from metrics_core.embeddings.embeddings import cosine, embedding, length
from metrics_core.embeddings.vectors import WordVectors, one_hot
from metrics_core.support.arrays import Floats
from metrics_ui.formats import number, operand
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, equation, row, words_cell
from metrics_ui.scenes.kit.plane import ORIGIN, Plane
from metrics_ui.scenes.kit.story import Scene, Story

ONE_HOT = formula(r"\term{x}{x_i}", r"\begin{cases} 1 & i = \term{index}{k} \\ 0 & i \ne \term{index}{k} \end{cases}")
INDEX = formula(r"\term{index}{k}", r"\slot{index}")
LOOKUP = formula(
    r"\term{embedding}{e_j}", r"\sum_i \term{x}{x_i} \, \term{E}{E_{ij}}", r"1 \times \slot{E}", r"\slot{embedding}"
)
ROW = formula(r"\term{embedding}{e}", r"\term{x}{x} \, \term{E}{E} = \term{E}{E}[\term{index}{k}]", r"E[\slot{index}]")
PRODUCT = formula(r"\term{a}{a_j} \, \term{b}{b_j}", r"\slot{a} \times \slot{b} = \slot{product}")
COSINE = formula(
    r"\term{cosine}{\cos \theta}",
    r"\frac{\term{dot_product}{a \cdot b}}{\term{length_a}{|a|} \, \term{length_b}{|b|}}",
    r"\frac{\slot{dot_product}}{\slot{length_a} \times \slot{length_b}}",
    r"\slot{cosine}",
)
ZEROS, SETTING, LOOKING_UP = line(embedding, "zeros"), line(embedding, "= 1"), line(embedding, "x @ E")
DOTTING, DIVIDING, ROOTING = line(cosine, "np.dot"), line(cosine, "return"), line(length, "sqrt")


def embeddings_scene(table: WordVectors, features: Sequence[str], a: str, b: str) -> Scene:
    story = Story(violet="a length_a x", teal="b length_b E", rose="dot_product product embedding")
    _tell_one_hot(story, table, a, b)
    _tell_lookup(story, table, features, a)
    _tell_cosine(story, table, features, a, b)
    return story.scene([("a · b", number(float(table[a] @ table[b]))), ("cos", number(table.similarity(a, b)))])


def _bit(value: float) -> Node:
    return cell(int(value), "hot-bit" if value else "unmatched")


def _tell_one_hot(story: Story, table: WordVectors, a: str, b: str) -> None:
    words, hot, first, second = table.vocabulary, one_hot(table.vocabulary), table.row_of(a), table.row_of(b)
    indices = [cell(at) for at in range(len(words))]
    vectors = [[_bit(x) for x in vector] for vector in hot.vectors]
    rows = [row(words_cell(word), index, *vector) for word, index, vector in zip(words, indices, vectors, strict=True)]
    head = [t("embeddings.word"), t("embeddings.index"), *map(str, range(len(words)))]
    story.chapter(t("embeddings.one_hot"), parts.table(head, rows))
    step = story.step(t("embeddings.vocabulary", count=len(words))).focus(indices).terms(index=indices[first])
    step.work(ONE_HOT, "index").work(INDEX, index=first).runs(ZEROS)
    step = story.step(t("embeddings.hot", word=a, index=first, count=len(words))).reveal(vectors).focus(rows[first])
    step.work(ONE_HOT, "x").work(INDEX, index=first).runs(SETTING).terms(x=vectors[first], index=indices[first])
    other = second if second != first else (first + 1) % len(words)
    step = story.step(t("embeddings.equally_far" if other != first else "embeddings.alone", count=len(words)))
    step.focus(rows[first], rows[other]).terms(length_a=vectors[first], length_b=vectors[other]).runs(DOTTING)
    pair = hot.vectors[first], hot.vectors[other]
    step.work(COSINE, "cosine", dot_product=pair[0] @ pair[1], length_a=1, length_b=1, cosine=float(cosine(*pair)))


def _tell_lookup(story: Story, table: WordVectors, features: Sequence[str], word: str) -> None:
    index = table.row_of(word)
    bits = [_bit(x) for x in one_hot(table.vocabulary).vectors[index]]
    grid = [[cell(number(float(x))) for x in vector] for vector in table.vectors]
    rows = [row(words_cell(w), x, *cells) for w, x, cells in zip(table.vocabulary, bits, grid, strict=True)]
    found = [number(float(x)) for x in embedding(index, table.vectors)]
    product = [cell(value) for value in found]
    head, foot = [t("embeddings.word"), "x", *features], row(words_cell("e = x E"), None, *product)
    story.chapter(t("embeddings.lookup"), parts.table(head, rows, foot, t("embeddings.table_title")))
    for column, (feature, value) in enumerate(zip(features, found, strict=True)):
        caption = t("embeddings.column", feature=feature, value=value, zeros=len(bits) - 1)
        step = story.step(caption if column else f"{t('embeddings.why_table')} {caption}").fill(product[column])
        step.flash("used", (cells[column] for cells in grid)).runs(LOOKING_UP)
        step.terms(x=bits[index], E=grid[index][column], embedding=product[column])
        step.work(LOOKUP, "embedding", E=value, embedding=value).ask(t("embeddings.ask_column", feature=feature))
    step = story.step(t("embeddings.is_lookup", word=word, index=index)).focus(rows[index])
    step.work(ROW, "E", index=index).terms(x=bits[index], E=grid[index], embedding=product)


def _sum_formula(subject: str, symbols: str, name: str, root: bool = False) -> Formula:
    numbers = [rf"\sqrt{{\slot{{{name}_squared}}}}"] if root else []
    return formula(rf"\term{{{name}}}{{{subject}}}", " = ".join([symbols, *numbers, rf"\slot{{{name}}}"]))


def _in_their_plane(a: Floats, b: Floats, angle: float) -> Floats:
    """Any two arrows lie in one plane, so they can be drawn with their true lengths and angle."""
    if len(a) == 2:
        return np.array([a, b])
    ways = np.array([math.pi / 2 + angle / 2, math.pi / 2 - angle / 2])
    return np.array([np.cos(ways), np.sin(ways)]).T * [[length(a)], [length(b)]]


def _tell_cosine(story: Story, table: WordVectors, features: Sequence[str], a: str, b: str) -> None:
    u, v, similarity = table[a].astype(float), table[b].astype(float), table.similarity(a, b)
    dot, lengths, angle = float(u @ v), [float(length(x)) for x in (u, v)], math.acos(similarity)
    degrees, tips = f"{math.degrees(angle):.0f}", _in_their_plane(u, v, angle)
    plane = Plane(np.vstack([tips, ORIGIN]), t("embeddings.arrows"), (280, 200))
    if len(u) == 2:
        plane.axes()
    wedge = [plane.angle(tips[0], tips[1], f"{degrees}°")] if all(lengths) else []
    arrows, dots = [plane.line(ORIGIN, tip, arrow=True) for tip in tips], [plane.dot(word) for word in (a, b)]
    drawn = [[arrow, tip.node] for arrow, tip in zip(arrows, dots, strict=True)]
    cells = [[cell(number(float(x))) for x in vector] for vector in (u, v, u * v)]
    names = [words_cell(name) for name in (f"a = {a}", f"b = {b}", "×")]
    *rows, foot = (row(name, *own) for name, own in zip(names, cells, strict=True))
    lines = [equation("a · b", dot), equation("|a|", lengths[0]), equation("|b|", lengths[1])]
    lines.append(equation("cos θ", similarity))
    worked = el("div.columns.arrows-worked", plane.node, el("div.lines", lines))
    story.chapter(t("embeddings.cosine"), worked, parts.table(["", *features], rows, foot))
    story.terms(a=[drawn[0], names[0]], b=[drawn[1], names[1]], cosine=[wedge, lines[3]])
    story.terms(dot_product=lines[0], length_a=lines[1], length_b=lines[2])

    step = story.step(t("embeddings.two_arrows", a=a, b=b), inserted=True).work(COSINE).runs(DOTTING)
    plane.send(step, dots, tips, [(ORIGIN, tip) for tip in tips])
    dot_formula = _sum_formula(r"a \cdot b", r"\sum_j \term{product}{a_j b_j}", "dot_product")
    for column, feature in enumerate(features):
        values = {name: number(float(x[column])) for name, x in (("a", u), ("b", v), ("product", u * v))}
        step = story.step(t("embeddings.product", feature=feature, **values)).fill(cells[2][column])
        step.work(dot_formula).work(PRODUCT, "product", **values | {"b": operand(values["b"])})
        step.ask(t("embeddings.ask_product", feature=feature))
        step.terms(a=cells[0][column], b=cells[1][column], product=cells[2][column])
    step = story.step(t("embeddings.dot", dot=dot), "dot").fill(lines[0]).terms(product=cells[2])
    step.work(dot_formula, "dot_product", dot_product=dot).work(COSINE, dot_product=dot).ask(t("embeddings.ask_dot"))
    found = {"dot_product": dot}
    for at, (letter, word, vector) in enumerate((("a", a, u), ("b", b, v))):
        found[name := f"length_{letter}"] = lengths[at]
        step = story.step(t("embeddings.length", word=word, length=lengths[at]), name).fill(lines[1 + at])
        own = _sum_formula(f"|{letter}|", rf"\sqrt{{\sum \term{{{letter}}}{{{letter}_j}}^2}}", name, root=True)
        step.work(own, name, **{name: lengths[at], f"{name}_squared": float(vector @ vector)}).work(COSINE, **found)
        step.terms(**{letter: cells[at]}).runs(ROOTING).ask(t("embeddings.ask_length", word=word))
    caption = t("embeddings.cosine_step", cosine=similarity, degrees=degrees)
    step = story.step(caption if all(lengths) else t("embeddings.no_direction", cosine=similarity), "cosine")
    step.reveal(wedge).fill(lines[3]).work(COSINE, "cosine", **found, cosine=similarity).runs(DIVIDING)
    step.ask(t("embeddings.ask_cosine"))
