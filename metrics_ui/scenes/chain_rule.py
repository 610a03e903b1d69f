"""A sentence's probability, factor by factor, then as a sum of logs and as perplexity."""

from metrics_core.language_models.chain_rule import Chain, Factor
from metrics_ui.formats import number, phrase, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row
from metrics_ui.scenes.kit.story import Scene, Story


def conditional(token: str, context: tuple[str, ...]) -> str:
    return f"P({token} | {phrase(context, 6)})" if context else f"P({token})"


def _value(factor: Factor) -> str:
    return ratio(factor.ratio) if factor.ratio else number(factor.decimal)


def chain_scene(chain: Chain, counted: bool = False) -> Scene:
    story, factors = Story(), chain.factors
    sentence = Sentence(t("scene.sentence"), [factor.token for factor in factors])
    contexts = [chain.context(at) for at in range(len(factors))]
    names = [conditional(factor.token, context) for factor, context in zip(factors, contexts, strict=True)]
    products = [[cell(_value(f)), cell(number(p))] for f, p in zip(factors, chain.products, strict=True)]
    logs = [[cell(factor.log), cell(total)] for factor, total in zip(factors, chain.log_sums, strict=True)]
    rows = [row(el("th.words", name, scope="row"), *products[at], *logs[at]) for at, name in enumerate(names)]
    lines = [
        equation("P", f"exp({number(chain.log_probability)})", number(chain.probability)),
        equation(
            t("chain-rule.perplexity"), f"exp({number(-chain.log_probability)} / {len(factors)})", chain.perplexity
        ),
    ]
    head = [t("chain-rule.factor"), t("chain-rule.value"), t("chain-rule.running"), "ln", "Σ ln"]
    sheet = parts.columns(parts.table(head, rows), el("div.lines", lines))
    story.chapter(t("chain-rule.product"), parts.sentences(sentence), sheet)

    story.step(t("chain-rule.start", count=len(factors)))
    for at, factor in enumerate(factors):
        values = {"name": names[at], "value": _value(factor), "product": number(chain.products[at])}
        if counted and factor.ratio:
            values |= {"token": factor.token, "context": phrase(contexts[at], 6)}
            key = "counted_never" if not factor.ratio.denominator else "counted" if at else "counted_first"
            caption = t(f"chain-rule.{key}", **values, found=factor.ratio.numerator, total=factor.ratio.denominator)
        else:
            caption = t(
                "chain-rule.zero" if not factor.probability else "chain-rule.next" if at else "chain-rule.first",
                **values,
            )
        given = sentence.words[max(at - min(len(contexts[at]), 20), 0) : at]
        step = (
            story.step(caption, f"factor{at + 1}", "probability")
            .reveal(products[at])
            .focus(rows[at], sentence.words[at])
        )
        step.flash("used", given)
        if not factor.probability:
            step.mark("clipped", products[at][0], sentence.words[at])

    story.chapter(t("chain-rule.logs"))
    for at, factor in enumerate(factors):
        caption = t(
            "chain-rule.log",
            value=_value(factor) if factor.probability else "0",
            log=factor.log,
            total=chain.log_sums[at],
        )
        story.step(caption, "log_probability").fill(logs[at])
    story.step(t("chain-rule.exp", total=chain.log_probability, product=number(chain.probability))).fill(lines[0])
    story.chapter(t("chain-rule.perplexity"))
    key = "chain-rule.perplexity_step" if chain.probability else "chain-rule.perplexity_infinite"
    story.step(t(key, count=len(factors), value=chain.perplexity), "n", "perplexity").fill(lines[1])
    return story.scene(chain_answer(chain))


def chain_answer(chain: Chain) -> list[tuple[str, str]]:
    values = {"P": chain.probability, "ln P": chain.log_probability, t("chain-rule.perplexity"): chain.perplexity}
    return [(name, number(value)) for name, value in values.items()]
