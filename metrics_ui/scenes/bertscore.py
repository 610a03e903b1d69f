"""The matrix of cosines, the best of each row and column, and those best matches as lines."""

from typing import NamedTuple

import numpy as np

from metrics_core.metrics.bertscore import bertscore, cosine_matrix, rescaled
from metrics_core.scoring.bertscore import SentenceBertScore, Text
from metrics_core.scoring.meaning_settings import TOY
from metrics_core.scoring.toy_vectors import PLACES
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import excerpt
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.parts import Sentence, cell, equation
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import work_f

COSINE = formula(
    r"\term{cosines}{s_{ij}}",
    r"\frac{\term{reference}{x_i} \cdot \term{candidate}{y_j}}"
    r"{\|\term{reference}{x_i}\| \|\term{candidate}{y_j}\|}",
    r"\frac{\slot{dot}}{\slot{reference} \cdot \slot{candidate}} = \slot{cosines}",
)
RESCALED = formula(
    r"\term{spread}{F'}", r"\frac{\term{F}{F} - b}{1 - b}", r"\frac{\slot{F} - \slot{b}}{1 - \slot{b}} = \slot{spread}"
)
DIVIDING, COMBINING, SPREADING = line(cosine_matrix, "cosines = "), line(bertscore, "F = "), line(rescaled, "spread = ")


class Side(NamedTuple):
    """The rows, which give recall, or the columns, which give precision."""

    name: str
    best: str
    """Its term, and its variable in the code."""
    own: Text
    other: Text
    cosines: Floats
    cells: list[list[Node]]
    """These two have a row for each of its own tokens."""
    heads: list[Node]
    maxima: list[Node]

    @property
    def counted(self) -> list[int]:
        return np.flatnonzero(self.own.weights).tolist()


def bertscore_scene(result: SentenceBertScore) -> Scene:
    story, (candidate, reference) = (
        Story(violet="P candidate best_in_column", teal="R reference best_in_row"),
        result.comparison,
    )
    label = parts.reference_label(result.best_reference, len(result.reference_scores))
    texts = Sentence(t("scene.candidate"), candidate.tokens), Sentence(label, reference.tokens)
    if not (candidate.weights.any() and reference.weights.any()):
        story.chapter("F", parts.sentences(*texts))
        work_f(story.step(t("bertscore.empty")), 0, 0, 1, 0)
        return story.scene(bertscore_answer(result))

    make_room(elements=8 * len(candidate.tokens) * len(reference.tokens))
    cosines, (P, R, F) = result.comparison.cosines, result.comparison.measures.tolist()
    cells = [
        [el("td.bertscore-cell", decimal(s, 2), style=f"--size:{max(s, 0) ** 2:.2f}") for s in own]
        for own in cosines.tolist()
    ]
    rows = _side("R", "best_in_row", reference, candidate, cosines, cells, "row")
    columns = _side(
        "P", "best_in_column", candidate, reference, cosines.T, list(map(list, zip(*cells, strict=True))), "col"
    )
    means = {"R": equation("R", R), "P": equation("P", P)}
    story.chapter(t("bertscore.cosines"), _table(rows, columns), parts.columns(*means.values()))
    story.terms(**means, best_in_row=rows.maxima, best_in_column=columns.maxima)
    if len(result.reference_scores) > 1:
        listed = ", ".join(number(score, 3) for score in result.reference_scores)
        story.step(t("bertscore.best", label=label, scores=excerpt(listed, 60)))
    _tell_cosines(story, rows, columns, result.settings.encoder == TOY)
    _tell_side(story, rows, means["R"], R, result.settings.idf)
    _tell_side(story, columns, means["P"], P, result.settings.idf)

    wires, score = parts.wired_sentences(*texts, kind="bertscore-texts"), equation("F", F)
    working = parts.columns(equation("R", R), equation("P", P), score)
    story.chapter("F", wires.scroller, working)
    step = story.step(t("bertscore.f", value=F), "F").fill(score).terms(F=score).ask(t("bertscore.ask_F"))
    work_f(step, P, R, 1, F)
    step.runs(COMBINING)
    chosen = {(i, int(rows.cosines[i].argmax())) for i in rows.counted}
    for i, j in sorted(chosen | {(int(columns.cosines[j].argmax()), j) for j in columns.counted}):
        if cosines[i, j] > 0:
            wire = wires.join(texts[0].words[j], texts[1].words[i], "matched")
            step.move(wire, size=0.3 + 1.2 * cosines[i, j] ** 2).mark("matched", texts[0].words[j], texts[1].words[i])
    if baseline := result.settings.rescale:
        working.add(spread := equation("F′", result.score))
        step = story.step(t("bertscore.rescaled", baseline=baseline, value=result.score)).fill(spread).runs(SPREADING)
        step.work(RESCALED, "spread", F=F, b=baseline, spread=result.score).terms(spread=spread, F=score)
    return story.scene(bertscore_answer(result))


def _side(name: str, best: str, own: Text, other: Text, cosines: Floats, cells: list[list[Node]], scope: str) -> Side:
    heads = [el("th", el("bdi", token), scope=scope) for token in own.tokens]
    largest = zip(cosines.max(axis=1).tolist(), own.weights, strict=True)
    maxima = [cell(decimal(value, 3) if weight else "–") for value, weight in largest]
    return Side(name, best, own, other, cosines, cells, heads, maxima)


def _table(rows: Side, columns: Side) -> Node:
    top = el("thead", el("tr", el("td"), columns.heads, el("th", "max", scope="col")))
    body = el("tbody", [el("tr", *own) for own in zip(rows.heads, rows.cells, rows.maxima, strict=True)])
    foot = el("tfoot", el("tr", el("th", "max", scope="row"), columns.maxima, el("td")))
    return parts.scroller("div.table", el("table.bertscore-matrix", top, body, foot))


def _tell_cosines(story: Story, rows: Side, columns: Side, is_toy: bool) -> None:
    """The cell that is worked out is the likest pair of different tokens."""
    ours, theirs = rows.own.tokens, columns.own.tokens
    pairs = [(i, j) for i in rows.counted for j in columns.counted]
    i, j = max(pairs, key=lambda at: (ours[at[0]] != theirs[at[1]], rows.cosines[at]))
    x, y, value = rows.own.vectors[i], columns.own.vectors[j], float(rows.cosines[i, j])
    words = {"x": excerpt(ours[i], 20), "y": excerpt(theirs[j], 20), "value": decimal(value, 2)}
    if not is_toy:
        caption = t("bertscore.one_real", **words, size=len(x))
    elif value and ours[i] in PLACES:
        caption = t("bertscore.one_toy", **words, a=str(PLACES[ours[i]][1]), b=str(PLACES[theirs[j]][1]))
    else:
        caption = t("bertscore.one", **words)
    lengths = {"reference": number(float(np.linalg.norm(x)), 4), "candidate": number(float(np.linalg.norm(y)), 4)}
    step = story.step(caption).fill(rows.cells[i][j]).runs(DIVIDING)
    step.work(COSINE, "cosines", dot=number(float(x @ y), 4), **lengths, cosines=number(value, 4))
    step.terms(cosines=rows.cells[i][j], reference=rows.heads[i], candidate=columns.heads[j])
    others = [one for own in rows.cells for one in own if one is not rows.cells[i][j]]
    step = story.step(t("bertscore.all_toy" if is_toy else "bertscore.all_real"), "cosines").reveal(others)
    step.terms(reference=rows.heads, candidate=columns.heads)
    step.reveal([one for side in (rows, columns) for at, one in enumerate(side.maxima) if at not in side.counted])


def _tell_side(story: Story, side: Side, mean: Node, value: float, by_rarity: bool) -> None:
    name, best, (own, across) = side.name, side.best, "ij" if side.name == "R" else "ji"
    largest = rf"\term{{{best}}}{{\max_{across} s_{{ij}}}}"
    symbols = (
        rf"\frac{{\sum_{own} w_{own} {largest}}}{{\sum_{own} w_{own}}}"
        if by_rarity
        else rf"\frac{{1}}{{n}} \sum_{own} {largest}"
    )
    averaged = formula(
        rf"\term{{{name}}}{{{name}}}", symbols, rf"\frac{{\slot{{sum}}}}{{\slot{{n}}}} = \slot{{{name}}}"
    )
    story.chapter(t(f"bertscore.chapter_{name}"))
    for at in side.counted:
        partner = int(side.cosines[at].argmax())
        cosine, weight = float(side.cosines[at, partner]), float(side.own.weights[at])
        words = {"token": excerpt(side.own.tokens[at], 20), "partner": excerpt(side.other.tokens[partner], 20)}
        caption = t("bertscore.match" if cosine else "bertscore.no_match", **words, value=decimal(cosine, 3))
        why = [t(f"bertscore.why_{name}")] * (at == side.counted[0])
        step = story.step(" ".join([*why, caption, *[t("bertscore.weight", weight=number(weight, 3))] * by_rarity]))
        step.fill(side.maxima[at]).focus(side.cells[at][partner]).mark(f"bertscore-{name}", side.cells[at][partner])
        step.terms(**{best: side.heads[at]}).runs(line(bertscore, f"{best} = "))
        step.work(formula(largest, rf"\slot{{{best}}}"), best, **{best: decimal(cosine, 3)})
        if (side.cosines[at] == cosine).sum() == 1:
            step.ask(t("bertscore.ask_match", token=words["token"]), among=side.cells[at])
    n = float(side.own.weights.sum())
    step = story.step(t(f"bertscore.mean_{name}", value=value), name).fill(mean).runs(line(bertscore, f"{name} = "))
    step.work(averaged, name, sum=value * n, n=n, **{name: value}).ask(t(f"bertscore.ask_{name}"))


def bertscore_answer(result: SentenceBertScore) -> list[tuple[str, str]]:
    """Against the reference on show."""
    P, R, F = rescaled(result.comparison.measures, result.settings.rescale).tolist()
    return [("P", number(P)), ("R", number(R)), ("BERTScore", number(F))]
