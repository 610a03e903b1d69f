"""Beam search as a tree that grows, and one distribution being reshaped."""

from collections.abc import Mapping

from metrics_core.language_models.decoding import Hypothesis, Round, Search
from metrics_core.language_models.next_token import START, Distribution, LanguageModel, likeliest_first
from metrics_core.support.messages import excerpt
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

# The tree's measures, in sixteenths of the type size.
NODE_WIDTH, NODE_HEIGHT, COLUMN, ROW, ROOT_WIDTH = 164, 26, 236, 30, 48
MOST_PRUNED, MOST_ROWS = 4, 8


def words_of(model: LanguageModel, hypothesis: Hypothesis) -> str:
    return phrase([model.shown(token) for token in hypothesis.tokens], 14) or START


def _drawn(one: Round) -> list[Hypothesis]:
    """The survivors, and the best few of the pruned."""
    survivors = {*one.kept, *one.finished}
    pruned = sorted(
        (found for found in one.extensions if found not in survivors), key=lambda found: -found.log_probability
    )
    shown = survivors | set(pruned[: max(MOST_PRUNED, MOST_ROWS - len(survivors))])
    return [found for found in one.extensions if found in shown]


def _node(x: float, y: float, width: int, label: str, value: str) -> Node:
    box = el("rect", x=x, y=y, width=width, height=NODE_HEIGHT, rx=5)
    texts = el("text", label, x=x + 8, y=y + 18), el("text.value", value, x=x + width - 8, y=y + 18)
    return el("g.node", box, texts)


def search_scene(model: LanguageModel, search: Search) -> Scene:
    story, columns = Story(), [_drawn(one) for one in search.rounds]
    height = ROW * max(map(len, columns)) + 4
    width = ROOT_WIDTH + COLUMN * len(columns) + 6
    tree = el(
        "svg.tree",
        viewBox=f"0 0 {width} {height}",
        style=f"width:{width / 16}em",
        role="group",
        aria_label=t("decoding.tree"),
    )
    exits: dict[Tokens, tuple[float, float]] = {(): (ROOT_WIDTH + 2, height / 2)}
    nodes: dict[Tokens, Node] = {(): _node(2, (height - NODE_HEIGHT) / 2, ROOT_WIDTH, START, "")}
    tree.add(nodes[()])
    story.panel(
        parts.scroller("div.canvas", tree),
        el(
            "div.legend",
            el("span.token.matched", t("decoding.finished")),
            el("span.token.unmatched", t("decoding.pruned")),
        ),
    )

    for depth, (one, column) in enumerate(zip(search.rounds, columns, strict=True), 1):
        edges = {}
        column.sort(key=lambda found: exits[found.tokens[:-1]][1])  # Beside its parent, so that no edges cross.
        for place, found in enumerate(column):
            x, y = ROOT_WIDTH + depth * COLUMN - NODE_WIDTH + 2, (height - ROW * len(column)) / 2 + ROW * place + 2
            (x0, y0), y1 = exits[found.tokens[:-1]], y + NODE_HEIGHT / 2
            exits[found.tokens] = (x + NODE_WIDTH, y1)
            curve = el("path", d=f"M{x0} {y0}C{x0 + 22} {y0} {x0 + 14} {y1} {x0 + 36} {y1}H{x}")
            edges[found] = el("g.edge", curve, el("text", number(found.factors[-1], 2), x=x - 3, y=y1 - 3))
            nodes[found.tokens] = _node(
                x, y, NODE_WIDTH, excerpt(model.shown(found.tokens[-1]), 9), number(found.probability, 3)
            )
            tree.add(edges[found], nodes[found.tokens])
        story.chapter(f"t = {depth}")
        _tell_round(story, model, one, nodes, edges)

    _tell_result(story, model, search, nodes)
    return story.scene(
        [(t("decoding.output"), excerpt(words_of(model, search.best), 48)), ("P", number(search.best.probability))]
    )


def _tell_round(
    story: Story, model: LanguageModel, one: Round, nodes: Mapping[Tokens, Node], edges: Mapping[Hypothesis, Node]
) -> None:
    for parent in dict.fromkeys(found.tokens[:-1] for found in edges):
        children = [found for found in edges if found.tokens[:-1] == parent]
        first = children[0]
        so_far = Hypothesis(parent, first.factors[:-1])
        values = {"token": model.shown(first.tokens[-1]), "factor": first.factors[-1], "product": first.probability}
        caption = t("decoding.expand", prefix=words_of(model, so_far), before=float(so_far.probability), **values)
        story.step(caption).fill([nodes[found.tokens] for found in children]).reveal(
            [edges[c] for c in children]
        ).flash("used", nodes[parent])
    survivors = sorted([*one.kept, *one.finished], key=lambda found: -found.log_probability)
    pruned = [found for found in edges if found not in survivors]
    names = ", ".join(f"“{excerpt(words_of(model, found)[-40:], 41)}”" for found in survivors[:3])
    if len(survivors) > 3:
        names += ", …"
    key = "decoding.prune" if one.examined > len(survivors) else "decoding.keep_all"
    step = story.step(t(key, examined=one.examined, count=len(survivors), kept=names)).focus(
        nodes[f.tokens] for f in survivors
    )
    if pruned:
        step.ask(t("decoding.ask", count=len(survivors)), (nodes[found.tokens] for found in edges))
    step.mark("unmatched", (part for found in pruned for part in (nodes[found.tokens], edges[found])))
    if one.finished:
        caption = t(
            "decoding.set_aside", words=words_of(model, one.finished[0]), count=len(one.finished), left=len(one.kept)
        )
        story.step(caption).mark("matched", (nodes[found.tokens] for found in one.finished))


def _tell_result(story: Story, model: LanguageModel, search: Search, nodes: Mapping[Tokens, Node]) -> None:
    best, results = search.best, search.results[:MOST_ROWS]
    story.chapter(t("decoding.result"))
    path = [nodes[best.tokens[:depth]] for depth in range(len(best.tokens), 0, -1)]
    story.step(
        t("decoding.best", words=words_of(model, best), p=best.probability),
        "output",
        "beam_probability",
        "greedy_probability",
    ).focus(path)
    rows = [
        row(
            words_cell(words_of(model, f)),
            len(f.tokens),
            cell(f.probability),
            cell(f.log_probability),
            cell(search.score(f)),
        )
        for f in results
    ]
    story.panel(
        parts.table([t("decoding.hypothesis"), t("brevity-penalty.length"), "P", "ln P", t("decoding.score")], rows)
    )
    likeliest = max(search.results, key=lambda found: found.log_probability)
    key = (
        "none"
        if search.normalization == "none"
        else "same"
        if likeliest.log_probability == best.log_probability
        else "changed"
    )
    story.step(t(f"decoding.ranking_{key}", words=words_of(model, best))).mark("matched", rows[0])


def reshaping_scene(model: LanguageModel, stages: Mapping[str, Distribution], values: Mapping[str, float]) -> Scene:
    """`stages` is the model's own distribution, then that after temperature, top-k and top-p in turn."""
    story, first = Story(), next(iter(stages.values()))
    shown = likeliest_first(first.probabilities, MOST_ROWS).tolist()

    def cells(p: float) -> list[Node]:
        return [cell(number(p, 3), "" if p else "unmatched"), cell(parts.bar(p))]

    table = {name: [cells(float(found.probabilities[at])) for at in shown] for name, found in stages.items()}
    rows = [
        row(words_cell(model.shown(first.tokens[at])), *(c for column in table.values() for c in column[line]))
        for line, at in enumerate(shown)
    ]
    story.panel(parts.table(["", *(part for name in stages for part in (t(f"decoding.{name}"), ""))], rows))
    for name, found in stages.items():
        story.chapter(t(f"decoding.{name}"))
        token, p = found.top(1)[0]
        figures = {
            "token": model.shown(token),
            "p": p,
            "count": int((found.probabilities > 0).sum()),
            "value": values.get(name, 0),
        }
        story.step(t(f"decoding.{name}_step", **figures)).fill(table[name])
    return story.scene([])
