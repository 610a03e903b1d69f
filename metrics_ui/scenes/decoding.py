"""Beam search as a tree that grows and is pruned, and then the ranking of what has ended."""

from metrics_core.language_models import decoding
from metrics_core.language_models.chain_rule import log_probability, sentence_probability
from metrics_core.language_models.decoding import Hypothesis, Round, Search
from metrics_core.language_models.next_token import START, LanguageModel
from metrics_core.support.messages import excerpt
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import MULTIPLYING
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.search_tree import MOST_ROWS, Tree

PRODUCT = formula(
    r"\term{total}{P(h\,w)}",
    r"\term{before}{P(h)} \times \term{factor}{P(w \mid h)}",
    r"\slot{before} \times \slot{factor}",
    r"\slot{total}",
)
LOG_SUM = formula(
    r"\term{total}{\ln P(h\,w)}",
    r"\term{before}{\ln P(h)} \allowbreak {}+ \term{factor}{\ln P(w \mid h)}",
    r"\slot{before} + (\slot{factor})",
    r"\slot{total}",
)
PRUNING = formula(
    r"\term{beam}{\text{beam}}", r"\text{top}_{k}(\term{extensions}{\text{extensions}})", r"\{\slot{beam}\}"
)
WHOLE = formula(r"\term{total}{P}", r"\prod_t \term{factor}{P(w_t \mid h_t)}", r"\slot{factor}", r"\slot{total}")
_SCORE, _LOG, _LENGTH = r"\term{score}{\text{score}}", r"\term{log_probability}{\ln P}", r"\term{length}{L}"
SCORES = {
    "none": formula(_SCORE, _LOG, r"\slot{score}"),
    "length": formula(
        _SCORE,
        rf"\frac{{{_LOG}}}{{{_LENGTH}^\alpha}}",
        r"\frac{\slot{log_probability}}{{\slot{length}}^{\slot{alpha}}}",
        r"\slot{score}",
    ),
    "gnmt": formula(
        _SCORE,
        rf"\frac{{{_LOG}}}{{((5 + {_LENGTH})/6)^\alpha}}",
        r"\frac{\slot{log_probability}}{((5 + \slot{length})/6)^{\slot{alpha}}}",
        r"\slot{score}",
    ),
}
EXTENDING, KEEPING = line(decoding.search, "extend(model"), line(decoding.search, "beam = [h for")
SETTING_ASIDE, SCORING = line(decoding.search, "finished += ended"), line(Search.score, "return")
MOST_NAMED, MOST_FACTORS = 3, 4


def words_of(model: LanguageModel, hypothesis: Hypothesis, most: int = 14) -> str:
    return phrase([model.shown(token) for token in hypothesis.tokens], most) or START


def search_scene(model: LanguageModel, search: Search, greedy: Search | None = None) -> Scene:
    story, tree = Story(violet="factor length", teal="before log_probability"), Tree(model, search)
    key = [
        el(f"span.token.{kind}", t(f"decoding.{name}"))
        for kind, name in (("matched", "finished"), ("unmatched", "pruned"))
    ]
    reading = el("span.muted", t("decoding.reading_logs" if tree.in_logs else "decoding.reading"))
    story.panel(parts.scroller("div.canvas", tree.node), el("div.legend", reading, key))
    for depth, (one, column) in enumerate(zip(search.rounds, tree.columns, strict=True)):
        if column:
            story.chapter(f"t = {depth + 1}")
            if not depth:
                step = story.step(t("decoding.start"), inserted=True).focus(tree.nodes[()]).runs(EXTENDING)
                step.work(LOG_SUM if tree.in_logs else PRODUCT)
        if depth:
            _tell_dead_ends(story, tree, search.rounds[depth - 1], one)
        if column:
            _tell_extending(story, tree, column)
            _tell_pruning(story, tree, one, column)
    _tell_result(story, tree, search, greedy)
    _tell_ranking(story, model, search)
    return story.scene(
        [(t("decoding.output"), excerpt(words_of(model, search.best), 48)), ("P", number(search.best.probability))]
    )


def _tell_dead_ends(story: Story, tree: Tree, before: Round, one: Round) -> None:
    parents = {found.tokens[:-1] for found in one.extensions}
    if stuck := [found for found in before.kept if found.tokens not in parents]:
        nodes = [tree.nodes[found.tokens] for found in stuck]
        caption = t("decoding.dead_end", words=words_of(tree.model, stuck[0]))
        story.step(caption, inserted=True).flash("used", nodes).mark("unmatched", nodes).runs(EXTENDING)


def _tell_extending(story: Story, tree: Tree, column: list[Hypothesis]) -> None:
    for parent in dict.fromkeys(found.tokens[:-1] for found in column):
        children = [found for found in column if found.tokens[:-1] == parent]
        first, nodes = children[0], [tree.nodes[found.tokens] for found in children]
        so_far = Hypothesis(parent, first.factors[:-1], log_probability(first.factors[:-1]))
        values = {"before": tree.total(so_far), "factor": tree.last(first), "total": tree.total(first)}
        named = {"prefix": words_of(tree.model, so_far, 8), "token": tree.model.shown(first.tokens[-1])}
        step = story.step(t("decoding.expand_logs" if tree.in_logs else "decoding.expand", **named, **values))
        step.fill(nodes).reveal(tree.edges[found.tokens] for found in children).flash("used", tree.nodes[parent])
        step.work(LOG_SUM if tree.in_logs else PRODUCT, "total", **values).runs(EXTENDING)
        step.terms(before=tree.nodes[parent], factor=tree.edges[first.tokens], total=nodes[0])
        if parent:
            step.ask(t("decoding.ask_total", **named, **values), answer=values["total"])


def _tell_pruning(story: Story, tree: Tree, one: Round, column: list[Hypothesis]) -> None:
    survivors = sorted([*one.kept, *one.finished], key=lambda found: -found.log_probability)
    pruned = [found for found in column if found not in survivors]
    more = ["…"] * (len(survivors) > MOST_NAMED)
    names = ", ".join([*(f"“{words_of(tree.model, found, 4)}”" for found in survivors[:MOST_NAMED]), *more])
    key = "decoding.prune" if one.examined > len(survivors) else "decoding.keep_all"
    kept, extensions = ([tree.nodes[found.tokens] for found in group] for group in (survivors, column))
    step = story.step(t(key, examined=one.examined, count=len(survivors), kept=names)).focus(kept).runs(KEEPING)
    step.work(PRUNING, "beam", beam=", ".join([*(tree.total(found, 3) for found in survivors[:MOST_NAMED]), *more]))
    step.terms(beam=kept, extensions=extensions)
    if pruned:
        step.ask(t("decoding.ask", count=len(survivors)), extensions)
    step.mark("unmatched", (part[found.tokens] for found in pruned for part in (tree.nodes, tree.edges)))
    if one.finished:
        values = {"words": words_of(tree.model, one.finished[0]), "count": len(one.finished), "left": len(one.kept)}
        ended = [tree.nodes[found.tokens] for found in one.finished]
        story.step(t("decoding.set_aside", **values)).mark("matched", ended).focus(ended).runs(SETTING_ASIDE)


def _follow(step: Step, tree: Tree, found: Hypothesis) -> None:
    """A long path shows its first factors as one."""
    cut = len(found.factors) - MOST_FACTORS + 1
    factors = found.factors if cut <= 1 else (sentence_probability(found.factors[:cut]), *found.factors[cut:])
    step.work(WHOLE, "total", factor=" × ".join(number(p, 3) for p in factors), total=found.probability)
    path = tree.path(found)
    step.flash("followed", path).focus(path[-2]).terms(factor=path[1::2], total=path[-2]).runs(MULTIPLYING)


def _tell_result(story: Story, tree: Tree, search: Search, greedy: Search | None) -> None:
    best = search.best
    story.chapter(t("decoding.result"))
    caption = t("decoding.best", words=words_of(tree.model, best), p=best.probability)
    _follow(story.step(caption, "output", "beam_probability", "greedy_probability"), tree, best)
    if greedy and not greedy.is_stranded and greedy.best.tokens != best.tokens:
        key = "greedy_wins" if greedy.best.log_probability > best.log_probability + 1e-12 else "greedy_differs"
        caption = t(f"decoding.{key}", words=words_of(tree.model, greedy.best, 8), p=greedy.best.probability)
        _follow(story.step(caption, inserted=True), tree, greedy.best)


def _tell_ranking(story: Story, model: LanguageModel, search: Search) -> None:
    best, results = search.best, search.results[:MOST_ROWS]
    cells = [
        [cell(len(f.tokens)), cell(f.probability), cell(f.log_probability), cell(search.score(f))] for f in results
    ]
    rows = [row(words_cell(words_of(model, found)), *own) for found, own in zip(results, cells, strict=True)]
    head = [t("decoding.hypothesis"), t("decoding.length"), "P", "ln P", t("decoding.score")]
    story.panel(el("div.ranking", parts.table(head, rows)))
    is_likeliest = best.log_probability == max(found.log_probability for found in search.results)
    key = "none" if search.normalization == "none" else "same" if is_likeliest else "changed"
    step = story.step(t(f"decoding.ranking_{key}", words=words_of(model, best))).mark("matched", rows[0])
    given = {"log_probability": best.log_probability, "length": len(best.tokens), "alpha": search.alpha}
    step.work(SCORES[search.normalization], "score", score=search.score(best), **({} if key == "none" else given))
    length, _, log, score = cells[0]
    step.runs(SCORING).terms(length=length, log_probability=log, score=score)
