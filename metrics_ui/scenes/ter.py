"""Each shift lifted and moved, then the edits that remain, and the rate."""

from metrics_core.metrics.ter import shifted, ter_edits
from metrics_core.scoring.ter import SentenceTer, Shifting
from metrics_core.support.messages import InputError
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.edits import LETTERS, Cards
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.limits import SceneTooLarge
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.scores import DIVIDING_FOR_TER
from metrics_ui.scenes.shifts import ShiftDrawing

_SUM = r"\term{shifts}{\text{shifts}} + \term{d}{d}"
EDITS = formula(r"\term{edits}{\text{edits}}", _SUM, r"\slot{shifts} + \slot{d}", r"\slot{edits}")
RATE = formula(
    r"\term{rate}{\text{TER}}",
    rf"\frac{{{_SUM}}}{{\term{{N}}{{N}}}}",
    r"\frac{\slot{shifts} + \slot{d}}{\slot{N}}",
    r"\slot{rate}",
)
MEASURING, CHOOSING = line(ter_edits, "before = "), line(ter_edits, "best_shift")
MOVING, STOPPING = line(ter_edits, "Y = shifted"), line(ter_edits, "return")


def ter_answer(result: SentenceTer) -> list[tuple[str, str]]:
    return [(t("ter.edits"), str(result.edits)), ("N", number(result.reference_length)), ("TER", number(result.score))]


def ter_scene(result: SentenceTer) -> Scene:
    try:
        working = result.working()
    except InputError as refusal:
        raise SceneTooLarge(refusal.code, **refusal.values) from None
    story, count = Story(violet="shifts", teal="N", rose="d before after"), len(result.reference_edits)
    label, last = parts.reference_label(result.best_reference, count), working.alignments[-1]
    _tell_shifts(story, working, label)

    cards, sheet, shifts = Cards(last, label), el("div.lines"), len(working.shifts)
    story.chapter(t("ter.remaining"), cards.node, sheet)
    cards.tell(story, t("ter.left_over" if last.distance else "ter.none_left"))

    story.chapter("TER")
    N = result.reference_length
    if count > 1:
        lengths = [len(tokens) for tokens in result.tokens[1:] if tokens] or [0]
        average = parts.equation("N", parts.fraction(" + ".join(map(str, lengths)), len(lengths)), N)
        sheet.add(average)
        edits = ", ".join(map(str, result.reference_edits))
        step = story.step(t("ter.average", edits=edits, label=label, N=N), "reference_length").fill(average)
        step.work(RATE, "N", N=N).runs(DIVIDING_FOR_TER).terms(N=average).ask(t("ter.ask_length"), answer=number(N))
    counted = el("span", shifts)
    worked = parts.equation("TER", parts.fraction([counted, f" + {last.distance}"], number(N)), result.score)
    sheet.add(worked)
    caption = t("ter.rate" if N else "ter.no_length", shifts=shifts, distance=last.distance, N=N, rate=result.score)
    step = story.step(caption, "rate").fill(worked).ask(t("ter.ask_rate"), answer=number(result.score))
    step.work(RATE, "rate", shifts=shifts, d=last.distance, N=N, rate=result.score).runs(DIVIDING_FOR_TER)
    step.terms(shifts=counted, d=cards.of_kind(*LETTERS), N=cards.reference * (count == 1), rate=worked)
    return story.scene(ter_answer(result))


def _tell_shifts(story: Story, working: Shifting, label: str) -> None:
    alignments, drawing = working.alignments, ShiftDrawing(working.alignments, label)
    moved = [
        phrase(found.candidate[at : at + n], 10) for found, (at, n, _) in zip(alignments, working.shifts, strict=False)
    ]
    figures = [
        {"shifts": done, "d": found.distance, "edits": done + found.distance} for done, found in enumerate(alignments)
    ]
    cells = [{name: cell(value) for name, value in own.items()} for own in figures]
    rows = [row(words_cell(words), *own.values()) for words, own in zip(["–", *moved], cells, strict=True)]
    head = [t("ter.phrase"), t("ter.shifts"), t("ter.distance"), t("ter.edits")]
    words = drawing.candidate

    story.chapter(t("ter.shifts"), drawing.node, parts.table(head, rows))
    step = story.step(t("ter.start", distance=alignments[0].distance), "before").fill(rows[0])
    step.work(EDITS, "d", **figures[0]).runs(MEASURING).terms(**cells[0])
    drawing.lay(step, alignments[0], words)
    for done, shift in enumerate(working.shifts, 1):
        (start, length, _), before, after = shift, alignments[done - 1], alignments[done]
        lifted = words[start : start + length]
        step = story.step(t("ter.lift", words=moved[done - 1])).focus(lifted).runs(CHOOSING)
        drawing.lay(step.terms(**cells[done - 1]), before, words, lifted)
        words = shifted(words, shift)
        key = "ter.even" if before.distance - after.distance == 1 else "ter.move"
        step = story.step(t(key, length=length, before=before.distance, after=after.distance), f"shift{done}")
        step.fill(rows[done]).focus(lifted).ask(t("ter.ask_distance"), answer=after.distance)
        drawing.lay(step.work(EDITS, "edits", **figures[done]).runs(MOVING).terms(**cells[done]), after, words)
    caption = t("ter.gave_up" if working.gave_up else "ter.stop", count=len(working.shifts))
    step = story.step(caption, "shifts").focus(rows[-1]).work(EDITS, "edits", **figures[-1]).runs(STOPPING)
    drawing.lay(step.terms(**cells[-1]), alignments[-1], words)
