"""Character n-grams order by order, their averages, and F."""

from metrics_core.scoring.catalogue import title_of
from metrics_core.scoring.chrf import SentenceChrf
from metrics_core.scoring.clip_table import ClipTable
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.rouge_measures import f_formula


def _grams(table: ClipTable, text: int, label: str, joiner: str) -> Sentence:
    line = Sentence(label, [joiner.join(gram) for gram in table.ngrams[text]])
    for chip, found in zip(line.words, table.matched[text], strict=True):
        chip.classes += ".matched" if found else ".unmatched"
    return line


def chrf_scene(result: SentenceChrf) -> Scene:
    story, settings, scores = Story(), result.settings, result.reference_scores
    label = parts.reference_label(result.best_reference, len(scores))
    grams, sheet = el("div.steady"), parts.columns()
    story.chapter(t("chrf.orders"), grams, sheet)
    if len(scores) > 1:
        story.step(t("chrf.best", label=label, scores=", ".join(number(score, 4) for score in scores)))

    rows: list[Node] = []
    for order in result.orders:
        table, joiner = result.table(order.unit, order.n), "" if order.unit == "char" else " "
        shown = parts.sentences(_grams(table, 0, t("scene.candidate"), joiner), _grams(table, 1, label, joiner))
        name = t(f"chrf.{order.unit}", n=order.n)
        cells = [
            cell(f"{ratio(side)} = {number(float(side), 4)}" if order.exists else "–")
            for side in (order.precision, order.recall)
        ]
        rows.append(row(words_cell(name), *cells))
        counts = {"found": order.precision.numerator, "p": ratio(order.precision), "r": ratio(order.recall)}
        step = story.step(t("chrf.order" if order.exists else "chrf.absent", name=name, **counts))
        step.reveal(cells).focus(rows[-1]).only(shown)
        grams.add(shown)

    story.chapter("F")
    mean = row(words_cell(t("chrf.mean")), cell(result.precision), cell(result.recall))
    story.step(t("chrf.means", p=result.precision, r=result.recall)).fill(mean).hide(grams)
    by_order = settings.averaging == "f"
    working = t("chrf.mean_of_f") if by_order else f_formula(result.precision, result.recall, settings.beta)
    line = equation(title_of(result.metric), working, result.score)
    story.step(t("chrf.f_by_order" if by_order else "chrf.f", beta=settings.beta, score=result.score)).fill(line)
    sheet.add(parts.table(["", t("rouge.precision"), t("rouge.recall")], rows, mean), line)
    return story.scene(chrf_answer(result))


def chrf_answer(result: SentenceChrf) -> list[tuple[str, str]]:
    return [
        ("P", number(result.precision)),
        ("R", number(result.recall)),
        (title_of(result.metric), number(result.score)),
    ]
