"""A sentence attends to itself: Q, K and V, the mask, several heads, and the next word's distribution."""

from collections.abc import Sequence

import numpy as np

from metrics_core.attending.attention import Attention, hide_later, scaled_dot
from metrics_core.attending.self_attention import Reading, head, transformer
from metrics_ui.formats import decimal, number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.attention_parts import WEIGHING, Alignment, HeatMap, products, summed, vector
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, Nodes, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

LIKELIEST = 5

INPUT = formula(r"\term{X}{x_i}", r"E_{w_i} + P_i", r"\slot{embedding} \allowbreak {}+ \slot{position}")
SCORES = formula(
    r"\term{scores}{s_{ij}}",
    r"\frac{\term{Q}{q_i} \cdot \term{K}{k_j}}{\sqrt{d}}",
    r"\frac{\slot{Q} \cdot \slot{K}}{\sqrt{2}}",
    r"\slot{scores}",
)
MASK = formula(r"\term{masked}{s_{ij}}", r"-\infty \quad (j > i)")
ROW = formula(r"\term{weights}{a_i}", r"\text{softmax}\term{scores}{(s_{i1}, \dots, s_{in})}", r"\slot{weights}")
BLEND = formula(r"\term{output}{c_i}", r"\sum_j \term{weights}{a_{ij}} \, \term{V}{v_j}", r"\slot{output}")
HEAD = formula(
    r"\term{heads}{\text{head}}", r"\text{softmax}\left(\frac{\term{Q}{Q} \term{K}{K}^T}{\sqrt{d}}\right) \term{V}{V}"
)
JOINED = formula(r"\term{H}{h_n}", r"x_n + \term{joined}{[c^1, c^2, c^3]} \, W_O", r"\slot{H}")
NEXT = formula(r"\term{probabilities}{P(w_{n+1} \mid w_1 \dots w_n)}", r"\text{softmax}(h_n W_{\text{out}})")
CHAIN = formula(r"P(w_1 \dots w_n)", r"\prod_{i} \term{probabilities}{P(w_i \mid w_1 \dots w_{i-1})}")
PROJECTING = {name: line(head, f"{name} = X") for name in "QKV"}
EMBEDDING, HEADS = line(transformer, "X = model"), line(transformer, "heads = [")
JOINING, PREDICTING = line(transformer, "H = X +"), line(transformer, "softmax(")
SCORING, MASKING = line(scaled_dot, "sqrt(d)"), line(hide_later, "np.where")


def self_attention_scene(reading: Reading, shown: int = 0) -> Scene:
    """`shown` is the head to work through."""
    story = Story(violet="Q", teal="K", rose="V output")
    _tell_projections(story, reading, shown)
    _tell_weights(story, reading, reading.working.heads[shown])
    _tell_heads(story, reading)
    likeliest = reading.likeliest(LIKELIEST)
    tell_next_word(story, reading.tokens, likeliest)
    if reading.causal and len(reading.tokens) > 1:
        tell_chain(
            story,
            reading.tokens,
            reading.working.probabilities[range(len(reading.words) - 1), reading.words[1:]].tolist(),
        )
    return story.scene(next_word_answer(likeliest))


def next_word_answer(likeliest: Sequence[tuple[str, float]]) -> list[tuple[str, str]]:
    return [(f"P({word})", number(chance, 3)) for word, chance in likeliest[:2]]


def _tell_projections(story: Story, reading: Reading, shown: int) -> None:
    """Laid out as matrices are multiplied by hand: each result stands where its row of X meets its column of W."""
    X, one, last = reading.working.X, reading.working.heads[shown], reading.tokens[-1]
    weights = dict(zip("QKV", reading.model.heads[shown], strict=True))
    results = {"Q": one.queries, "K": one.keys, "V": one.values}
    xs = _cells(X.tolist(), 1)
    ws, found = (
        {name: _cells(m.tolist(), places) for name, m in own.items()} for own, places in ((weights, 1), (results, 2))
    )
    width, span = X.shape[1], one.keys.shape[1]
    above = [row(el("td", colspan=width + 1), *(c for name in "QKV" for c in ws[name][at])) for at in range(width)]
    titles = [el("th", name, colspan=span) for name in "QKV"]
    middle = el("tr.titles", el("td"), el("th", "X", colspan=width), titles)
    below = [
        row(words_cell(token), *xs[at], *(c for name in "QKV" for c in found[name][at]))
        for at, token in enumerate(reading.tokens)
    ]
    names = [el("th", f"W{name}", colspan=span) for name in "qkv"]
    heading = el("tr.titles", el("td", colspan=width + 1), names)
    blocks: dict[str, Nodes] = {name: [names[at], ws[name], titles[at], found[name]] for at, name in enumerate("QKV")}
    story.chapter("Q, K, V", parts.scroller("div", el("table.projections", el("tbody", heading, above, middle, below))))
    story.terms(**{name: [[titles[at]], *found[name]] for at, name in enumerate("QKV")})
    step = story.step(t("self-attention.inputs", width=width, word=last)).focus(xs[-1]).terms(X=xs).runs(EMBEDDING)
    embedding, position = reading.model.embeddings[reading.words[-1]], reading.model.positions[len(X) - 1]
    step.flash("set-aside", blocks["K"], blocks["V"])
    step.work(INPUT, "X", embedding=vector(embedding), position=vector(position))
    for name in "QKV":
        side, slots = summed(products(X[-1], weights[name][:, 0]))
        value, column = decimal(results[name][-1, 0], 2), [own[0] for own in ws[name]]
        symbols = rf"\term{{{name}}}{{{name}}}", rf"\term{{X}}{{X}} \, \term{{W}}{{W_{name.lower()}}}"
        step = story.step(t(f"self-attention.{name}", word=last, value=value, head=shown + 1), name)
        step.reveal(found[name]).focus(found[name][-1][0]).flash("used", xs[-1], column).runs(PROJECTING[name])
        step.flash("set-aside", [blocks[other] for other in "QKV" if other != name])
        step.work(formula(*symbols)).terms(X=xs, W=ws[name], **dict.fromkeys(slots, column))
        entry = formula(rf"\term{{{name}}}{{{name}_{{{len(X)},1}}}}", side, rf"\slot{{{name}}}")
        step.work(entry, name, **slots, **{name: value}).ask(
            t("self-attention.ask_entry", word=last, name=name), answer=value
        )


def _cells(matrix: list[list[float]], places: int) -> list[list[Node]]:
    return [[cell(decimal(v, places), "" if at else "opening") for at, v in enumerate(values)] for values in matrix]


def _tell_weights(story: Story, reading: Reading, one: Attention) -> None:
    tokens, cells = reading.tokens, _cells(one.scores.tolist(), 2)
    scores = HeatMap(tokens, tokens, cells, t("self-attention.scores"))
    outputs = [cell(vector(output.round(2))) for output in one.output]
    drawn = Alignment(tokens, tokens, one.weights, t("attention.weights"), last=("c", outputs))
    story.chapter(t("self-attention.mask"), parts.columns(parts.scroller("div", scores.node), drawn.node))
    key = int(one.scores[-1].argmax())
    value = decimal(one.scores[-1, key], 2)
    step = story.step(t("self-attention.scoring", word=tokens[-1], other=tokens[key], value=value), "scores")
    step.work(SCORES, "scores", Q=vector(one.queries[-1], 4), K=vector(one.keys[key], 4), scores=value).runs(SCORING)
    step.focus(cells[-1][key]).terms(scores=cells, Q=scores.row_heads[-1], K=scores.column_heads[key])
    if later := [cells[i][j] for i, j in np.argwhere(np.isinf(one.masked))]:
        step = story.step(t("self-attention.masking", count=len(later)), "mask").mark("masked", later)
        step.work(MASK, "masked").terms(masked=later).runs(MASKING)
    for at, token in enumerate(tokens):
        step = story.step(looking_caption(tokens, at, one.weights[at].tolist(), reading.causal), f"word{at + 1}")
        drawn.look(step, at).reveal(outputs[at]).focus(scores.rows[at]).runs(WEIGHING)
        step.work(ROW, "weights", weights=vector(one.weights[at].round(2))).terms(scores=cells[at], output=outputs[at])
        step.work(BLEND, output=vector(one.output[at].round(2)))
        step.ask(t("self-attention.ask_weight", word=token), answer=number(one.weights[at].max(), 2))


def looking_caption(tokens: Sequence[str], at: int, weights: list[float], causal: bool = True) -> str:
    if causal and not at:
        return t("self-attention.first", word=tokens[0])
    key = weights.index(max(weights))
    kind = "itself" if key == at else "peeks" if key > at else "looks"
    return t(f"self-attention.{kind}", word=tokens[at], other=tokens[key], weight=decimal(weights[key], 2))


def _tell_heads(story: Story, reading: Reading) -> None:
    tokens, heads = reading.tokens, reading.working.heads
    names = [t("self-attention.head_n", number=at + 1) for at in range(len(heads))]
    outputs = [cell(vector(one.output[-1].round(2))) for one in heads]
    weights = np.array([one.weights[-1] for one in heads])
    drawn = Alignment(names, tokens, weights, t("self-attention.of_word", word=tokens[-1]), last=("c", outputs))
    state = parts.equation("h", vector(reading.working.H[-1].round(2)))
    story.chapter(t("self-attention.heads"), drawn.node, state)
    for at, own in enumerate(weights):
        values = {"head": at + 1, "word": tokens[-1], "other": tokens[own.argmax()], "weight": decimal(own.max(), 2)}
        caption = t("self-attention.head_looks", **values)
        step = story.step(caption if at else f"{t('self-attention.why_heads')} {caption}", f"head{at + 1}")
        drawn.look(step, at).reveal(outputs[at]).work(HEAD, "heads").runs(HEADS).terms(heads=outputs[at])
    step = story.step(t("self-attention.joining", word=tokens[-1]), "joined").fill(state).flash("used", outputs)
    step.work(JOINED, "H", H=vector(reading.working.H[-1].round(2))).terms(joined=outputs, H=state).runs(JOINING)


def _chances(names: Sequence[str], chances: Sequence[float], title: str) -> tuple[Node, list[Node]]:
    values = [cell(number(chance, 3)) for chance in chances]
    bars = [cell(parts.bar(chance), "wide") for chance in chances]
    rows = [row(words_cell(name), bar, value) for name, bar, value in zip(names, bars, values, strict=True)]
    return parts.table([title, "", "P"], rows), values


def tell_next_word(story: Story, tokens: Sequence[str], likeliest: Sequence[tuple[str, float]]) -> None:
    words, chances = zip(*likeliest, strict=True)
    table, values = _chances(
        [*words, t("self-attention.others")], [*chances, max(1 - sum(chances), 0)], t("self-attention.next")
    )
    story.chapter(t("self-attention.next"), parts.sentences(parts.Sentence(t("scene.sentence"), [*tokens, "?"])), table)
    caption = t("self-attention.predicts", context=phrase(tokens, 6), word=words[0], p=number(chances[0], 3))
    story.step(caption, "next").focus(values[0]).work(NEXT, "probabilities").terms(probabilities=values).runs(
        PREDICTING
    )


def tell_chain(story: Story, tokens: Sequence[str], factors: Sequence[float]) -> None:
    """`factors` are the probabilities of the second word and of each after it."""
    names = [conditional(tokens[at], tuple(tokens[:at])) for at in range(1, len(tokens))]
    table, values = _chances(names, factors, t("chain-rule.factor"))
    story.panel(table)
    story.step(t("self-attention.chain"), "chain").work(CHAIN, "probabilities").terms(probabilities=values).runs(
        PREDICTING
    )
