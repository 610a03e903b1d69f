"""One distribution, reshaped by temperature, top-k and top-p in turn."""

from collections.abc import Mapping

from metrics_core.language_models import sampling
from metrics_core.language_models.next_token import Distribution, LanguageModel, likeliest_first
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_ROWS = 8
_OLD, _NEW = r"\term{p}{p_w}", r"\term{new}{q_w}"
OWN = formula(_OLD, r"P(w \mid h)", r"\slot{p}")
HEATED = formula(
    _NEW,
    rf"\frac{{{_OLD}^{{1/\term{{T}}{{T}}}}}}{{\sum_v p_v^{{1/T}}}}",
    r"\frac{{\slot{p}}^{1/\slot{T}}}{\slot{total}}",
    r"\slot{new}",
)
KEPT = formula(
    _NEW,
    rf"\frac{{{_OLD}}}{{\term{{kept}}{{\sum_{{\text{{kept}}}} p_v}}}}",
    r"\frac{\slot{p}}{\slot{kept}}",
    r"\slot{new}",
)
LINES = {
    "own": line(sampling.draw, "choice"),
    "temperature": line(sampling.with_temperature, "1 / T"),
    "top_k": line(sampling.top_k, "[:k]"),
    "top_p": line(sampling.top_p, "kept = "),
}


def reshaping_scene(model: LanguageModel, stages: Mapping[str, Distribution], values: Mapping[str, float]) -> Scene:
    """`stages` is the model's own distribution, then that after temperature, top-k and top-p in turn."""
    story, first = Story(violet="p", teal="kept", rose="T"), stages["own"]
    shown = likeliest_first(first.probabilities, MOST_ROWS).tolist()
    words = [model.shown(first.tokens[at]) for at in shown]
    cells = {name: [cell(number(float(found.probabilities[at]), 3)) for at in shown] for name, found in stages.items()}
    bars, blocks = [parts.bar(0, grows=True) for _ in shown], [el("span.share.seen", el("bdi", word)) for word in words]
    rows = [
        row(words_cell(word), cell(bar, "wide"), *own)
        for word, bar, *own in zip(words, bars, *cells.values(), strict=True)
    ]
    head = ["w", "", *(t(f"decoding.{name}") for name in stages)]
    story.panel(el("div.strip.whole", blocks, aria_hidden="true"), el("div.reshaped", parts.table(head, rows)))

    previous = "own"
    for name, found in stages.items():
        before, after, best = stages[previous].probabilities, found.probabilities, shown[0]
        old, new, value = float(before[best]), float(after[best]), values.get(name, 0)
        story.chapter(t(f"decoding.{name}"))
        step = story.step(t(f"decoding.{name}_step", token=words[0], p=new, count=int((after > 0).sum()), value=value))
        step.reveal(cells[name]).focus(cells[name][0]).runs(LINES[name]).terms(p=cells[previous][0])
        for at, bar, block, own in zip(shown, bars, blocks, cells[name], strict=True):
            step.move(bar, size=float(after[at])).move(block, size=float(after[at]))
            step.mark("unmatched", [] if after[at] else own)
        if name == "own":
            step.work(OWN, "p", p=new)
        elif name == "temperature":
            step.work(HEATED, "new", p=old, T=value, total=float((before ** (1 / value)).sum()), new=new)
        else:
            step.work(KEPT, "new", p=old, kept=float(before[after > 0].sum()), new=new)
            step.terms(kept=[own for at, own in zip(shown[1:], cells[previous][1:], strict=True) if after[at]])
        if name != "own":
            step.terms(new=cells[name][0]).ask(t("decoding.ask_reshaped", token=words[0]), answer=number(new))
        previous = name
    return story.scene([])
