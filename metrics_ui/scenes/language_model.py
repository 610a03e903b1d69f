"""From padded sentences to counts, to a sentence's factors, to what smoothing moves."""

from collections.abc import Sequence

from metrics_core.language_models.chain_rule import Chain, Factor
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import START
from metrics_core.language_models.smoothing import DISCOUNTED
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import PERPLEXITY, UNDOING, chain_answer, conditional, factor_cell
from metrics_ui.scenes.estimates import show_symbols, work_estimate
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node
from metrics_ui.scenes.kit.parts import cell, equation, row
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.moving_mass import tell_smoothing
from metrics_ui.scenes.ngram_counts import tell_counting
from metrics_ui.scenes.tape import Tape


def language_model_scene(model: NgramModel, corpus: Sequence[str], chain: Chain) -> Scene:
    story = Story(violet="word count", teal="context context_count", rose="k freed")
    tell_counting(story, model, corpus)
    _tell_factors(story, model, chain)
    tell_smoothing(story, model, chain)
    symbols = [token for token in model.vocabulary[-3:] if token in model.spellings[:3]]
    size = len(model.vocabulary)
    made_of = " + ".join([str(size - len(symbols)), *symbols]) + " = " if symbols else ""
    return story.scene([("V", f"{made_of}{size}"), *chain_answer(chain)[::2]])


def padded_tokens(chain: Chain) -> tuple[tuple[str, ...], list[int]]:
    """The tokens with start symbols before each sentence, and each factor's place among them."""
    tokens, places = list[str](), []
    for factor in chain.factors:
        if factor.context and factor.context[-1] == START:
            tokens += factor.context
        places.append(len(tokens))
        tokens.append(factor.token)
    return tuple(tokens), places


def _caption_key(factor: Factor, forgets: bool) -> str:
    if factor.ratio and not factor.ratio.denominator:
        return "context_unseen"
    if not factor.probability:
        return "factor_zero"
    return "factor_forgets" if forgets else "factor"


def _tell_factors(story: Story, model: NgramModel, chain: Chain) -> None:
    kept, (tokens, places) = model.order - 1, padded_tokens(chain)
    tape, known, rows, sheet = Tape(model, [tokens]), model.as_known(tokens), list[Node](), parts.columns()
    [words], grams = tape.words, [known[place - kept : place + 1] for place in places]
    story.chapter(t("language-model.markov"), tape.node, sheet)
    values = {"kept": kept, "k": model.settings.k, "discount": model.settings.discount, "size": len(model.vocabulary)}
    method = "discounted" if model.smoothing in DISCOUNTED else model.smoothing
    step = story.step(t(f"language-model.how_{method}", **values), inserted=True)
    tape.frame(step, 0, 0, model.order)
    show_symbols(step, model)
    if tape.unknown:
        caption = t("language-model.unknown", word=next(iter(tape.unknown)), symbol=model.as_known([""])[0])
        tape.strike(story.step(caption, inserted=True))

    seen = model.evidence(model.encoded(grams))
    for at, (factor, place, gram) in enumerate(zip(chain.factors, places, grams, strict=True)):
        name, value = conditional(gram[-1], gram[:-1]), ratio(factor.ratio) if factor.ratio else number(factor.decimal)
        count, total = cell(int(seen.count[at])), cell(int(seen.context_count[at]))
        found, product = cell(value, "" if factor.probability else "clipped"), cell(number(chain.products[at]))
        rows.append(row(factor_cell(name), count, total, found, product))
        key = _caption_key(factor, forgets=at > kept and START not in gram)
        caption = t(f"language-model.{key}", name=name, value=value, kept=kept, product=number(chain.products[at]))
        step = story.step(caption, f"factor{at + 1}", "probability").reveal(found, product)
        tape.frame(step.focus(rows[-1], words[place]), 0, place - kept, place + 1)
        step.mark("unmatched", words[max(places[at - 1] - kept, 0) if at else 0 : place - kept])
        step.terms(word=words[place], context=words[place - kept : place], probability=found)
        step.terms(count=count, context_count=total)
        work_estimate(step, model, gram, float(factor.probability))
        if factor.ratio and factor.ratio.denominator:
            step.ask(t("language-model.ask_factor", name=name), answer=value)
        else:
            step.ask(t("chain-rule.ask", name=name, value=value))

    line = equation(t("chain-rule.perplexity"), chain.perplexity)
    key = "chain-rule.perplexity_step" if chain.probability else "chain-rule.perplexity_infinite"
    step = story.step(t(key, count=len(rows), value=chain.perplexity), "perplexity", "n", "log_probability").fill(line)
    step.work(
        PERPLEXITY, "perplexity", log_probability=-chain.log_probability, n=len(rows), perplexity=chain.perplexity
    )
    step.runs(UNDOING).terms(perplexity=line, n=[words[place] for place in places], log_probability=product)
    head = [t("chain-rule.factor"), "C(h, w)", "C(h)", t("chain-rule.value"), t("chain-rule.running")]
    sheet.add(parts.table(head, rows), line)
