"""One n-gram, from its count through each smoothing in turn."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.chain_rule import Chain
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.smoothing import SMOOTHINGS, interpolation, maximum_likelihood, stupid_backoff
from metrics_core.support.arrays import Floats
from metrics_core.support.ratio import share
from metrics_ui.formats import number, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes import estimates
from metrics_ui.scenes.chain_rule import PERPLEXITY, UNDOING
from metrics_ui.scenes.count_matrix import contexts_on_show, tell_added_counts, tell_counts
from metrics_ui.scenes.discounting import tell_continuations, tell_discounting
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.language_model import padded_tokens
from metrics_ui.scenes.ledger import Ledger, Rivals

REWEIGHING, GUESSING = line(interpolation, "weight + lambdas"), line(interpolation, "lambdas[0] * uniform")
LOOKING, SHRINKING = line(stupid_backoff, "counted = "), line(stupid_backoff, "alpha * score")


def least_likely(chain: Chain) -> int:
    return min(range(len(chain.factors)), key=lambda at: chain.factors[at].probability)


def smoothing_scene(model: NgramModel, corpus: Sequence[str], sentence: str, at: int) -> Scene:
    """About the sentence's factor number `at`, from 0. The model's own smoothing plays no part."""
    tokens, places = padded_tokens(model.chain(sentence))
    rivals = Rivals(model, model.as_known(tokens[places[at] - model.order + 1 : places[at] + 1]))
    story = Story(violet="word count kept continuations", teal="context context_count pairs", rose="k d weight freed")
    contexts = contexts_on_show(rivals, corpus)
    tell_counts(story, rivals, contexts, tokens, places[at])
    tell_added_counts(story, rivals, contexts)
    _tell_add_k(story, rivals)
    _tell_interpolation(story, rivals)
    _tell_backoff(story, rivals)
    tell_discounting(story, rivals, "absolute-discounting")
    tell_continuations(story, rivals)
    tell_discounting(story, rivals, "kneser-ney")
    _tell_comparison(story, rivals, sentence)
    ends = [model.with_smoothing(name).probability(rivals.word, rivals.context) for name in ("none", "kneser-ney")]
    return story.scene([(rivals.name, number(ends[0])), ("Kneser-Ney", number(ends[1]))])


def _conclude(story: Story, rivals: Rivals, ledger: Ledger, model: NgramModel, **said: object) -> Step:
    """The step that works the model's whole formula and fills the last column."""
    final, is_score = model.estimate(rivals.grams), model.smoothing == "stupid-backoff"
    p, total = float(final[rivals.own]), float(final.sum())
    caption = t(f"smoothing.result_{model.smoothing}", **rivals.said, **said, value=p, sum=number(total, 3))
    step = ledger.about_own(story.step(caption, f"{model.smoothing}:result"))
    step.terms(probability=ledger.column(step, "S" if is_score else "P", final, total if is_score else None))
    estimates.work_estimate(step, model, rivals.gram, p)
    ledger.close()
    if is_score:  # The word's own is on show since the step that found it.
        return step.ask(t("smoothing.ask_sum"), answer=number(total, 3))
    return step.ask(t("smoothing.ask", **rivals.said), answer=number(p))


def _tell_add_k(story: Story, rivals: Rivals) -> None:
    model, k, size = rivals.model.with_smoothing("add-k"), rivals.model.settings.k, len(rivals.model.vocabulary)
    raised = rivals.total + k * size
    kept, freed = share(rivals.counts, raised), float(share(k * size, raised))
    ledger = Ledger(rivals, kept, [share(np.full(len(kept), k), raised)])
    story.panel(ledger.node)
    ledger.open(story.step(t("smoothing.bars" if rivals.total else "smoothing.no_bars", **rivals.said)))
    step = story.step(t("smoothing.taken", raised=raised, added=k * size, freed=freed))
    ledger.column(step, t("smoothing.keeps"), kept)
    ledger.take(step)
    ledger.label_pool(step, number(freed, 3))
    ledger.give(_conclude(story, rivals, ledger, model, size=size))


def _term(n: int) -> Formula:
    estimate = r"\frac{\term{count}{C(h', w)}}{\term{context_count}{C(h')}}" if n else r"\frac{1}{V}"
    return formula(
        rf"\term{{part}}{{\lambda_{n} P_{n}}}",
        rf"\term{{weight}}{{\lambda_{n}}} \times {estimate}",
        r"\slot{weight} \times \frac{\slot{count}}{\slot{context_count}}",
        r"\slot{part}",
    )


def _tell_interpolation(story: Story, rivals: Rivals) -> None:
    model, own, top = rivals.model.with_smoothing("interpolation"), rivals.own, rivals.model.order
    counts: list[tuple[Floats, int]] = [(np.ones(len(rivals.words)), len(model.vocabulary))]
    counts += [(seen.count, int(seen.context_count[0])) for seen in rivals.orders]
    weights = estimates.weights_in_force(model, rivals.orders)
    terms = [weight * maximum_likelihood(*counted) for weight, counted in zip(weights, counts, strict=True)]
    lower = [n for n in range(top - 1, -1, -1) if n or weights[0]]
    ledger = Ledger(rivals, terms[top], [terms[n] for n in lower])

    def listed(lambdas: Sequence[float]) -> str:
        return ", ".join(f"{subscript('λ', n)} = {number(lambdas[n], 3)}" for n in (top, *lower))

    story.chapter(t("smoothing.interpolation"), ledger.node)
    step = ledger.open(story.step(t("smoothing.why_interpolation", weights=listed(model.lambdas)), "interpolation"))
    estimates.show_symbols(step, model)
    if not rivals.total:
        story.step(t("smoothing.reweighed", **rivals.said, weights=listed(weights))).runs(REWEIGHING)
    for n in (top, *lower):
        values = {"count": int(counts[n][0][own]), "context_count": counts[n][1], "weight": weights[n]}
        key = ("term_uniform", "term_unigram")[n] if n < 2 else "term_top" if n == top else "term"
        part = float(terms[n][own])
        caption = t(f"smoothing.{key if counts[n][1] else 'term_unseen'}", **rivals.said_at(n), **values, part=part)
        step = story.step(caption, f"estimate{n}").focus(ledger.own).runs(estimates.MIXING if n else GUESSING)
        found = ledger.column(step, f"{number(weights[n], 2)} {subscript('P', n)}", terms[n])
        step.work(_term(n), "part", **values, part=part).terms(part=found)
        if n == top:
            ledger.take(step)
        else:
            ledger.give(step)
        if n == 1:
            step.ask(t("smoothing.ask_term", word=rivals.word, **values), answer=number(part))
        for name in (f"weight{n}", f"p{n}"):
            story.terms(**{name: found})
    _conclude(story, rivals, ledger, model)


def _tell_backoff(story: Story, rivals: Rivals) -> None:
    model, own, top = rivals.model.with_smoothing("stupid-backoff"), rivals.own, rivals.model.order
    scores, alpha = model.estimate(rivals.grams), model.settings.alpha
    found_at = np.sum([seen.count > 0 for seen in rivals.orders], axis=0)
    lower = range(top - 1, 0, -1)
    ledger = Ledger(rivals, rivals.counted, [scores * (found_at == n) for n in lower], pooled=False)
    story.chapter(t("smoothing.backoff"), ledger.node)
    step = ledger.open(story.step(t("smoothing.why_backoff", alpha=alpha), "stupid-backoff"))
    estimates.show_symbols(step, model)
    for n in (top, *lower):
        seen, dropped = rivals.orders[n - 1], top - n
        values = {"count": int(seen.count[own]), "context_count": int(seen.context_count[0]), "alpha": alpha}
        outcome = "found" if found_at[own] == n else "missed" if found_at[own] < n else "others"
        key = outcome if n > 1 or outcome == "others" else f"{outcome}_alone"
        step = story.step(t(f"smoothing.backoff_{key}", **rivals.said_at(n), **values, dropped=dropped))
        heading = " ".join([*[number(alpha**dropped, 2)] * bool(dropped), subscript("P", n)])
        found = ledger.column(step, heading, scores * (found_at == n))
        step.runs(SHRINKING if dropped else LOOKING).terms(alpha=found, dropped=found)
        if outcome != "others":
            step.focus(ledger.own).work(estimates.SCORE, "count", **values, dropped=dropped)
        if outcome == "found":
            step.ask(t("smoothing.ask_score", **rivals.said), answer=number(float(scores[own])))
        if dropped:
            ledger.give(step)
    _conclude(story, rivals, ledger, model)


def _tell_comparison(story: Story, rivals: Rivals, sentence: str) -> None:
    models = [rivals.model.with_smoothing(smoothing) for smoothing in SMOOTHINGS]
    estimated, chains = [model.estimate(rivals.grams) for model in models], [model.chain(sentence) for model in models]
    longest, rows, last = max(float(p[rivals.own]) for p in estimated) or 1, [], []
    for model, p, chain in zip(models, estimated, chains, strict=True):
        is_comparable = model.smoothing != "stupid-backoff"
        last.append(cell(number(chain.perplexity, 4) if is_comparable else "–"))
        value, name = float(p[rivals.own]), words_cell(t(f"smoothing.method_{model.smoothing}"))
        rows.append(row(name, parts.bar(value / longest), cell(value), number(float(p.sum()), 3), last[-1]))
    head = ["", "", rivals.name, t("smoothing.row_sum"), t("chain-rule.perplexity")]
    story.chapter(t("smoothing.comparison"), parts.table(head, rows))
    story.step(t("smoothing.compared", **rivals.said), "comparison").work(PERPLEXITY).runs(UNDOING)
    fair = [at for at, model in enumerate(models) if model.smoothing != "stupid-backoff"]
    best = min(fair, key=lambda at: chains[at].perplexity)
    chain, method = chains[best], t(f"smoothing.method_{models[best].smoothing}")
    key = "best" if chain.probability else "none_finite"
    step = story.step(t(f"smoothing.{key}", method=method, value=number(chain.perplexity, 4)), "perplexity")
    values = {"log_probability": -chain.log_probability, "n": len(chain.factors), "perplexity": chain.perplexity}
    step.reveal(last).focus(rows[best]).work(PERPLEXITY, "perplexity", **values).terms(perplexity=last[best])
