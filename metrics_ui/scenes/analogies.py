"""king − man + woman, as arrows and as a ranking."""

import numpy as np

from metrics_core.embeddings.analogies import analogy, neighbours
from metrics_core.embeddings.embeddings import length
from metrics_core.embeddings.vectors import Ranking, WordVectors, flattened_along
from metrics_ui.formats import decimal, number, operand
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.plane import Plane
from metrics_ui.scenes.kit.story import Scene, Step, Story

MOST_ANSWERS = 6

_A, _B, _C = (rf"\term{{{letter}}}{{\hat {letter}}}" for letter in "abc")
UNIT = formula(_A, r"\frac{\term{a}{a}}{|a|} = \frac{\slot{a}}{\slot{length}}")
DIFFERENCE = formula(r"\term{difference}{d}", f"{_C} - {_B}", r"\slot{c} - \slot{b}")
FIRST_DIFFERENCE = formula("d_1", r"\slot{c} - \slot{b} = \slot{difference}")
TARGET = formula(r"\term{target}{t}", rf"{_A} + \term{{difference}}{{d}}", r"\slot{a} - \slot{b} + \slot{c}")
FIRST_TARGET = formula("t_1", r"\slot{a} + \slot{difference} = \slot{target}")
NEAREST = formula(
    r"\term{cosines}{\cos}(\term{word}{w}, \term{target}{t})",
    r"\frac{\term{word}{w} \cdot \term{target}{t}}{{|w|} \times {|t|}}",
    r"\frac{\slot{dot}}{1 \times \slot{target}}",
    r"\slot{cosines}",
)
SUBTRACTING, ADDING = line(analogy, "difference ="), line(analogy, "target =")
COMPARING, SORTING = line(neighbours, "cosines ="), line(neighbours, "argsort")


def analogy_scene(table: WordVectors, start: str, minus: str, plus: str) -> Scene:
    story = Story(violet="a", teal="b c difference", rose="target")
    everyone, others = (table.analogy(start, minus, plus, MOST_ANSWERS, exclude) for exclude in (False, True))
    words = [start, minus, plus, *(word for word, _ in others[:1])]
    a, b, c, *winner = (table.unit(word) for word in words)
    target = a - b + c
    # The three inputs and the target lie in one plane, so their arrows are drawn as they are.
    points = flattened_along(c - b, np.array([a, b, c]), np.array([target, a, b, c, *winner]))
    plane, ends = Plane(points, t("analogies.plane"), (300, 280)), [(points[2], points[3]), (points[1], points[0])]
    arrows = [plane.line(*pair, arrow=True) for pair in ends]
    dots = [plane.dot("t", "hollow"), *map(plane.dot, words)]
    landing, *nodes = (dot.node for dot in dots)
    rankings = el("div.rankings")
    story.panel(parts.columns(plane.node, rankings))
    story.terms(a=nodes[0], b=nodes[1], c=nodes[2], difference=arrows, target=landing)

    story.chapter(t("analogies.arrows"))
    step = story.step(t("analogies.points", dimensions=len(a))).runs(SUBTRACTING)
    plane.send(step.work(UNIT, "a", a=start, length=float(length(table[start]))), dots, points, ends)
    a1, b1, c1, d1, t1 = (decimal(vector[0], 3) for vector in (a, b, c, c - b, target))
    step = story.step(t("analogies.difference", minus=minus, plus=plus, dimensions=len(a))).reveal(arrows[0])
    step.work(DIFFERENCE, "difference", b=minus, c=plus).work(FIRST_DIFFERENCE, b=operand(b1), c=c1, difference=d1)
    step.ask(t("analogies.ask_difference", minus=minus, plus=plus, b=b1, c=c1), answer=d1)
    step = story.step(t("analogies.added", start=start, minus=minus, plus=plus)).reveal(arrows[1], landing).runs(ADDING)
    step.work(TARGET, "target", a=start, b=minus, c=plus).work(FIRST_TARGET, a=a1, difference=operand(d1), target=t1)
    step.ask(t("analogies.ask_target", start=start, a=a1, difference=d1), answer=t1)

    def rank(step: Step, title: str, ranking: Ranking) -> tuple[Node, list[Node]]:
        word, cosine = ranking[0]
        rows = [row(words_cell(w), cell(parts.bar(value)), number(value, 3)) for w, value in ranking]
        rankings.add(sheet := parts.table([title, "", "cos"], rows))
        step.reveal(sheet).focus(rows[0]).terms(cosines=rows[0], word=nodes[words.index(word)] if word in words else [])
        dot = float(table.unit(word) @ target)
        step.work(NEAREST, "cosines", dot=dot, target=float(length(target)), cosines=number(cosine, 3))
        return sheet, rows

    story.chapter(t("analogies.answers"))
    is_input = table.row_of(everyone[0][0]) in map(table.row_of, words[:3])
    key = "analogies.input_wins" if is_input else "analogies.wins_outright"
    step = story.step(t(key, word=everyone[0][0], cosine=number(everyone[0][1], 3))).reveal(nodes[3:]).runs(COMPARING)
    with_inputs, _ = rank(step.ask(t("analogies.ask_nearest")), t("analogies.everyone"), everyone)
    if not others:
        story.step(t("analogies.none_left"))
        return story.scene([(f"{start} − {minus} + {plus} ≈", everyone[0][0])])
    step = story.step(t("analogies.excluded", word=others[0][0], cosine=number(others[0][1], 3))).runs(SORTING)
    without, rows = rank(step.ask(t("analogies.ask_answer")), t("analogies.others"), others)
    step.hide(with_inputs).show(without).mark("matched", rows[0], nodes[3])
    return story.scene([(f"{start} − {minus} + {plus} ≈", others[0][0])])
