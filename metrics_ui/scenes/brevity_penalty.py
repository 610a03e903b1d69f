"""The lengths, the choice of r, the penalty, and two formulas that cannot be the penalty."""

from metrics_core.metrics.brevity_penalty import MISPRINTS, brevity_penalty
from metrics_core.scoring.bleu import Bleu, SentenceBleu
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


def brevity_scene(result: SentenceBleu) -> Scene:
    story = Story()
    c, r, lengths = result.candidate_length, result.reference_length, result.reference_lengths
    texts = [Sentence(t("scene.candidate"), result.tokens[0]), *parts.reference_sentences(result.tokens[1:])]
    longest = max(c, *lengths, 1)
    values = [[cell(parts.bar(size / longest), "wide"), cell(size), cell(abs(size - c))] for size in (c, *lengths)]
    values[0][2] = el("td")
    rows = [row(words_cell(text.label), *cells) for text, cells in zip(texts, values, strict=True)]
    line = penalty_equation(result)
    head = ["", "", t("brevity-penalty.length"), t("brevity-penalty.distance")]
    story.chapter(t("brevity-penalty.lengths"), parts.sentences(*texts), parts.columns(parts.table(head, rows), line))

    story.step(t("brevity-penalty.candidate", c=c), "c").reveal(values[0]).focus(rows[0], texts[0].words)
    for index, length in enumerate(lengths, 1):
        caption = t("brevity-penalty.reference", label=texts[index].label, length=length, distance=abs(length - c))
        story.step(caption).reveal(values[index]).focus(rows[index], texts[index].words)
    story.chapter(t("brevity-penalty.choice"))
    chosen = rows[1 + lengths.index(r)]
    story.step(choice_caption(result), "r").mark("matched", chosen).focus(chosen)
    story.chapter("BP")
    story.step(penalty_caption(result), "bp").fill(line)
    if 0 < result.brevity_penalty < 1:
        story.step(t("brevity-penalty.effect", p1=ratio(result.precisions[0]), bp=result.brevity_penalty)).focus(line)
    _tell_misprints(story, c, max(r, 2))
    return story.scene([("c", str(c)), ("r", str(r)), ("BP", number(result.brevity_penalty))])


def choice_caption(result: SentenceBleu) -> str:
    c, r, rule = result.candidate_length, result.reference_length, result.settings.reference_length
    rival = 2 * c - r
    if len(result.reference_lengths) == 1:
        return t("brevity-penalty.only", r=r)
    if rule == "shortest":
        return t("brevity-penalty.shortest", r=r)
    if rival != r and rival and rival in result.reference_lengths:
        return t("brevity-penalty.tie" if r < rival else "brevity-penalty.tie_longer", r=r, rival=rival, c=c)
    return t("brevity-penalty.closest", r=r, c=c)


def _case(c: int, r: int, rule: str) -> str:
    return "none" if rule == "none" else "empty" if not c else "long_enough" if c >= r else rule


def penalty_caption(result: Bleu) -> str:
    c, r = result.candidate_length, result.reference_length
    return t(f"brevity-penalty.{_case(c, r, result.settings.brevity_penalty)}", c=c, r=r, bp=result.brevity_penalty)


def penalty_equation(result: Bleu) -> Node:
    c, r = result.candidate_length, result.reference_length
    working: dict[str, list[Node | str]] = {"exponential": [f"exp(1 − {r}/{c})"], "linear": [parts.fraction(c, r)]}
    return equation("BP", *working.get(_case(c, r, result.settings.brevity_penalty), []), result.brevity_penalty)


def _tell_misprints(story: Story, c: int, r: int) -> None:
    short = c if 0 < c < r else r // 2
    lengths = sorted({short, (short + r) // 2, r})
    formulas = {"exp(1 − r/c)": brevity_penalty, **MISPRINTS}
    values = {name: [float(formula(length, r)) for length in lengths] for name, formula in formulas.items()}
    cells = {name: [cell(v, "clipped" if v > 1 else "matched") for v in found] for name, found in values.items()}
    labels = {name: t("brevity-penalty.misprinted", formula=name) if name in MISPRINTS else name for name in formulas}
    rows = {name: row(words_cell(labels[name]), *cells[name]) for name in formulas}
    head = [f"r = {r}", *(f"c = {length}" for length in lengths)]
    story.chapter(t("brevity-penalty.misprints"), parts.table(head, rows.values()))
    for name, key in zip(formulas, ("test", "misprint_ratio", "misprint_inverted"), strict=True):
        story.step(t(f"brevity-penalty.{key}", c=short, r=r, value=values[name][0])).reveal(cells[name]).focus(
            rows[name]
        )
