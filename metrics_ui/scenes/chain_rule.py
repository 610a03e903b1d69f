"""A sentence's probability shrinking factor by factor, then as a sum of logs, then as perplexity."""

import math

from metrics_core.language_models.chain_rule import Chain, Factor, log_probability, perplexity, sentence_probability
from metrics_ui.formats import Figure, number, phrase, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.wires import Wires

MOST_FACTORS_IN_A_LINE, MOST_ARCS, MOST_CHOICES = 5, 6, 14

_FACTOR = r"P(\term{word}{w_i} \mid \term{context}{w_1 \dots w_{i-1}})"
LOG_SUM = formula(
    r"\term{log_sum}{\ln P}",
    rf"\sum_{{i=1}}^{{n}} \ln \term{{factor}}{{{_FACTOR}}}",
    r"\slot{before} + \ln \slot{factor}",
    r"\slot{log_sum}",
)
BACK = formula(r"\term{probability}{P}", r"\exp(\term{log_sum}{\ln P})", r"\exp(\slot{log_sum})", r"\slot{probability}")
PERPLEXITY = formula(
    r"\term{perplexity}{\text{PP}}",
    r"P^{-1/n} = \exp\left(-\frac{\term{log_probability}{\ln P}}{\term{n}{n}}\right)",
    r"\exp\left(\frac{\slot{log_probability}}{\slot{n}}\right)",
    r"\slot{perplexity}",
)
CERTAIN, MULTIPLYING = line(sentence_probability, "= 1"), line(sentence_probability, "* factor")
ADDING, ADDED, UNDOING = line(log_probability, "ln("), line(log_probability, "return"), line(perplexity, "exp(")


def conditional(token: str, context: tuple[str, ...]) -> str:
    return f"P({token} | {phrase(context, 4)})" if context else f"P({token})"


def factor_cell(name: str) -> Node:
    """Where it must wrap, it does so at the bar."""
    word, bar, context = name.partition(" | ")
    given: list[Child] = [" ", el("span.piece", context)] if bar else []
    return el("th.words.in-pieces", el("span.piece", word + bar.rstrip()), given, scope="row")


def _value(factor: Factor) -> Figure:
    return ratio(factor.ratio) if factor.ratio else number(factor.decimal)


def chain_scene(chain: Chain, counted: bool = False) -> Scene:
    story = Story(violet="factor", teal="probability log_sum log_probability")
    names = [conditional(factor.token, chain.context(at)) for at, factor in enumerate(chain.factors)]
    _tell_product(story, chain, names, counted)
    _tell_logs(story, chain, names)
    _tell_perplexity(story, chain)
    return story.scene(chain_answer(chain))


def chain_answer(chain: Chain) -> list[tuple[str, str]]:
    values = {"P": chain.probability, "ln P": chain.log_probability, t("chain-rule.perplexity"): chain.perplexity}
    return [(name, number(value)) for name, value in values.items()]


def _product_formula(done: int, count: int) -> Formula:
    """The factors so far and a place for each of the rest or, for a long sentence, the product so far."""
    slots = ["factor" if at == done - 1 else f"f{at}" for at in range(count)]
    factors = r"\allowbreak {}\times ".join(
        rf"\slot{{{name}}}" for name in (slots if count <= MOST_FACTORS_IN_A_LINE else ["before", "factor"])
    )
    symbols = rf"\prod_{{i=1}}^{{n}} \term{{factor}}{{{_FACTOR}}}"
    return formula(r"\term{probability}{P}", symbols, factors, r"\slot{probability}")


def _tell_product(story: Story, chain: Chain, names: list[str], counted: bool) -> None:
    factors, count = chain.factors, len(chain.factors)
    values, products = list(map(_value, factors)), [number(1), *map(number, chain.products)]
    sentence = Sentence(t("scene.sentence"), [factor.token for factor in factors])
    wires, rows, left = Wires(el("div.arched", sentence.node)), list[Node](), parts.bar(1, grows=True)
    left_over = el("div.left-over", el("span.label", t("chain-rule.left")), left)
    head = [t("chain-rule.factor"), t("chain-rule.value"), t("chain-rule.magnified"), t("chain-rule.running")]
    sheet = parts.columns()
    story.chapter(t("chain-rule.product"), wires.scroller, sheet, left_over)
    story.terms(probability=left)
    step = story.step(t("chain-rule.start", count=count)).move(left, size=1).runs(CERTAIN)
    step.work(_product_formula(0, count)).terms(word=sentence.words)

    for at, factor in enumerate(factors):
        value, product = cell(values[at]), cell(products[at + 1])
        funnel = el("span.funnel.appears", style=f"--size:{float(factor.probability):.4f}")
        rows.append(row(factor_cell(names[at]), value, cell(funnel, "funnel-cell"), product))
        given = sentence.words[max(at - min(len(chain.context(at)), MOST_ARCS), 0) : at]
        step = story.step(_product_caption(chain, at, names[at], counted), f"factor{at + 1}", "probability")
        step.reveal(value, funnel, product).focus(rows[at], sentence.words[at]).flash("used", given)
        step.only(wires.join(word, sentence.words[at], "arrow") for word in given)
        step.move(left, size=float(chain.products[at])).runs(MULTIPLYING)
        step.ask(t("chain-rule.ask", name=names[at], value=values[at]))
        step.terms(factor=[value, funnel], probability=product, word=sentence.words[at], context=given)
        is_long = count > MOST_FACTORS_IN_A_LINE
        found = {"before": products[at]} if is_long else {f"f{before}": values[before] for before in range(at)}
        if is_long or at == count - 1:
            found["probability"] = products[at + 1]
        step.work(_product_formula(at + 1, count), "factor", factor=values[at], **found)
        if not factor.probability:
            step.mark("clipped", value, sentence.words[at])
    sheet.add(parts.table(head, rows))


def _product_caption(chain: Chain, at: int, name: str, counted: bool) -> str:
    factor = chain.factors[at]
    values = {"name": name, "value": _value(factor), "product": number(chain.products[at])}
    if not (counted and factor.ratio):
        return t(f"chain-rule.{'zero' if not factor.probability else 'next' if at else 'first'}", **values)
    key = "counted_never" if not factor.ratio.denominator else "counted" if at else "counted_first"
    values |= {"token": factor.token, "context": phrase(chain.context(at), 6)}
    return t(f"chain-rule.{key}", **values, found=factor.ratio.numerator, total=factor.ratio.denominator)


def _tell_logs(story: Story, chain: Chain, names: list[str]) -> None:
    """Each word's bar is its own logarithm, and starts where the sum so far ends."""
    sums, rows = [0.0, *chain.log_sums], list[Node]()
    totals = list(map(number, sums))
    depth = min(total for total in sums if math.isfinite(total)) or -1
    sheet, back = parts.columns(), equation("P", f"exp({number(chain.log_probability)})", number(chain.probability))
    story.chapter(t("chain-rule.logs"), sheet, back)
    for at, factor in enumerate(chain.factors):
        start = min(sums[at] / depth, 1)
        bar = parts.bar(min(factor.log / depth, 1 - start), start=start)
        written, own = _value(factor), number(factor.log)
        value, log, total = cell(written), cell(own), cell(totals[at + 1])
        rows.append(row(factor_cell(names[at]), value, log, falling := cell(bar, "wide"), total))
        written = written if factor.probability else number(0)
        caption = t("chain-rule.log", value=written, log=own, total=totals[at + 1])
        step = story.step(caption if at else f"{t('chain-rule.why_logs')} {caption}", "log_probability")
        step.reveal(log, falling, total).focus(rows[at]).terms(factor=[value, log, bar], log_sum=total)
        step.work(LOG_SUM, "factor", before=totals[at], factor=written, log_sum=totals[at + 1]).runs(ADDING)
        step.ask(t("chain-rule.ask_log", value=written))
    step = story.step(t("chain-rule.exp", total=chain.log_probability, product=number(chain.probability))).fill(back)
    step.work(BACK, "probability", log_sum=chain.log_probability, probability=number(chain.probability))
    step.runs(ADDED).terms(log_sum=total, probability=back).ask(t("chain-rule.ask_exp", total=chain.log_probability))
    sheet.add(parts.table([t("chain-rule.factor"), t("chain-rule.value"), "ln", "", "Σ ln"], rows))


def _choices(count: float) -> Node:
    """One right word among this many."""
    return cell(
        el("span.choices" + ".endless" * (count > MOST_CHOICES), style=f"--size:{min(count, MOST_CHOICES):.2f}")
    )


def _tell_perplexity(story: Story, chain: Chain) -> None:
    each = [perplexity(factor.log, 1) for factor in chain.factors]
    words = [words_cell(factor.token) for factor in chain.factors]
    values = [cell(_value(factor)) for factor in chain.factors]
    rows = [row(*cells, _choices(among), number(among, 3)) for *cells, among in zip(words, values, each, strict=True)]
    mean = row(words_cell(t("chain-rule.perplexity")), None, _choices(chain.perplexity), cell(chain.perplexity))
    head = [t("chain-rule.word"), t("chain-rule.value"), t("chain-rule.one_among"), t("chain-rule.choices")]
    story.chapter(t("chain-rule.perplexity"), parts.table(head, rows, mean))
    key = "chain-rule.perplexity_step" if chain.probability else "chain-rule.perplexity_infinite"
    step = story.step(t(key, count=len(rows), value=chain.perplexity), "n", "perplexity").fill(mean).runs(UNDOING)
    step.work(
        PERPLEXITY, "perplexity", log_probability=-chain.log_probability, n=len(rows), perplexity=chain.perplexity
    )
    step.terms(perplexity=mean, n=words, log_probability=values)
    step.ask(t("chain-rule.ask_perplexity", total=chain.log_probability, count=len(rows)))
