"""Contexts down the side and next words across the top: most of the cells are 0."""

from collections.abc import Sequence

from metrics_core.language_models.next_token import START
from metrics_core.language_models.smoothing import add_k
from metrics_core.text.ngrams import ngrams
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import number, phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.estimates import ADD_K, COUNTED, DIVIDING, work_counted
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Child, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Story
from metrics_ui.scenes.ledger import Rivals
from metrics_ui.scenes.ngram_counts import MOST_SENTENCES
from metrics_ui.scenes.tape import Tape

MOST_CONTEXTS, MOST_COLUMNS = 8, 9
ROW_TOTAL = formula(
    r"\term{context_count}{C(h)}", r"\sum_w \term{count}{C(h, w)}", r"\slot{addends}", r"\slot{context_count}"
)
ADDING, RAISING = line(add_k, "numerator = "), line(add_k, "denominator = ")


class CountMatrix:
    """With k added to every count. Words for which there is no room share the last column."""

    def __init__(self, rivals: Rivals, contexts: Sequence[Tokens], k: float = 0) -> None:
        model, size = rivals.model, len(rivals.model.vocabulary)
        named = [places[0] for _, places in rivals.groups if len(places) == 1]
        words = rivals.words if len(rivals.words) <= MOST_COLUMNS else [rivals.words[at] for at in sorted(named)]
        seen = model.evidence(model.encoded([(*context, word) for context in contexts for word in words]))
        counts, totals = seen.count.reshape(len(contexts), -1), seen.context_count[:: len(words)]
        others = len(rivals.words) - len(words)
        self.cells, self.totals, rows = [], [], []
        for context, own, total in zip(contexts, counts.tolist(), totals.tolist(), strict=True):
            shown = [(count, k) for count in own] + [(total - sum(own), k * others)] * bool(others)
            self.cells.append([cell(float(count + added), "tallied" if count else "muted") for count, added in shown])
            self.totals.append(cell(float(total + k * size)))
            rows.append(row(words_cell(phrase(context)), *self.cells[-1], self.totals[-1]))
        at, column = contexts.index(rivals.context), words.index(rivals.word)
        self.row, self.total, self.own = self.cells[at], self.totals[at], self.cells[at][column]
        self.context, headings = next(rows[at].elements()), [el("bdi", word) for word in words]
        self.word = headings[column]
        head: list[Child] = ["h \\ w", *headings, *[t("smoothing.others", count=others)] * bool(others), "Σ"]
        self.node = el("div.count-matrix", parts.table(head, rows))


def contexts_on_show(rivals: Rivals, corpus: Sequence[str]) -> list[Tokens]:
    """Those of the corpus's first sentences, and always the n-gram's own."""
    model, n = rivals.model, rivals.model.order
    lines = [(START,) * (n - 1) + model.as_known(words[:20]) for words in model.tokenize_all(corpus[:MOST_SENTENCES])]
    found = list(dict.fromkeys(context for tokens in lines for context in ngrams(tokens, n - 1)))[:MOST_CONTEXTS]
    return found if rivals.context in found else [rivals.context, *found[: MOST_CONTEXTS - 1]]


def tell_counts(story: Story, rivals: Rivals, contexts: list[Tokens], tokens: Tokens, place: int) -> None:
    """`place` is that of the n-gram's last word among the sentence's padded tokens."""
    model, said = rivals.model, rivals.said | {"count": rivals.count, "total": rivals.total}
    tape, matrix = Tape(model, [tokens]), CountMatrix(rivals, contexts)
    story.chapter(t("smoothing.counts"), tape.node, matrix.node)
    story.terms(word=matrix.word, context=matrix.context, count=matrix.own, context_count=matrix.total)
    zeros = sum("muted" in found.classes for cells in matrix.cells for found in cells)
    steps = [story.step(t("smoothing.why_counts", zeros=zeros, cells=sum(map(len, matrix.cells))), "counts")]
    steps[0].work(COUNTED).runs(DIVIDING)
    if tape.unknown:
        word = tokens[place] if tokens[place] in tape.unknown else next(iter(tape.unknown))
        steps.append(story.step(t("language-model.unknown", word=word, symbol=model.as_known([""])[0]), "unknown"))
        tape.strike(steps[-1])
    if model.settings.min_count > 1:
        pooled = int(model.evidence(model.encoded([[""]])).count[0])
        steps.append(story.step(t("smoothing.rare", least=model.settings.min_count, count=pooled)))

    steps.append(story.step(t("smoothing.cell", **said), "ngram_count").focus(matrix.own))
    steps[-1].work(COUNTED, "count", count=rivals.count)
    addends = " + ".join(number(count) for count in rivals.by_row(rivals.counts) if count) or "0"
    steps.append(story.step(t("smoothing.row_total", **said), "context_count").reveal(matrix.totals))
    steps[-1].flash("used", matrix.row).focus(matrix.total).terms(addends=matrix.row)
    steps[-1].work(ROW_TOTAL, "context_count", addends=addends, context_count=rivals.total)
    steps[-1].ask(t("smoothing.ask_total", **said), answer=rivals.total)
    key = "divided" if rivals.count else "divided_zero" if rivals.total else "divided_by_zero"
    steps.append(story.step(t(f"smoothing.{key}", **said), "none").focus(matrix.own, matrix.total))
    work_counted(steps[-1], rivals.count, rivals.total)
    for step in steps:
        tape.frame(step, 0, place - model.order + 1, place + 1)


def tell_added_counts(story: Story, rivals: Rivals, contexts: list[Tokens]) -> None:
    k, size = rivals.model.settings.k, len(rivals.model.vocabulary)
    matrix, values = CountMatrix(rivals, contexts, k), {"count": rivals.count, "context_count": rivals.total}
    story.chapter(t("smoothing.add-k"), matrix.node)
    story.terms(word=matrix.word, context=matrix.context, count=matrix.own, context_count=matrix.total)
    step = story.step(t("smoothing.why_add-k", k=k), "add-k").focus(matrix.own).terms(k=matrix.own)
    step.work(ADD_K, "count", "k", k=k, count=rivals.count).runs(ADDING)
    said = rivals.said | {"k": k, "size": size, "total": rivals.total, "raised": rivals.total + k * size}
    step = story.step(t("smoothing.raised", **said), "vocabulary_size").reveal(matrix.totals).focus(matrix.total)
    step.flash("used", matrix.row).terms(V=matrix.row).work(ADD_K, "context_count", "V", **values, k=k, V=size)
    step.runs(RAISING).ask(t("smoothing.ask_raised", **said), answer=number(rivals.total + k * size))
