"""Absolute discounting, and the continuation counts that turn it into Kneser-Ney."""

import numpy as np

from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.smoothing import Evidence, absolute_discounting, continuation_counts
from metrics_core.support.arrays import Floats
from metrics_core.support.ratio import Ratio, share
from metrics_ui.formats import number, ratio, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.estimates import BACKED_OFF, BACKING_OFF, DIVIDING, SHARING
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.ledger import Ledger, Rivals

MOST_PREDECESSORS = 3
_TOTAL = r"\term{context_count}{C(h)}"
_KEPT = rf"\frac{{\max(\term{{count}}{{C(h, w)}} - \term{{d}}{{d}}, 0)}}{{{_TOTAL}}}"
_KEPT_NUMBERS = r"\frac{\max(\slot{count} - \slot{d}, 0)}{\slot{context_count}}"
KEPT = formula(r"\term{kept}{\text{kept}}", _KEPT, _KEPT_NUMBERS, r"\slot{kept}")
WEIGHT = formula(
    r"\term{weight}{\lambda(h)}",
    rf"\frac{{\term{{d}}{{d}} \times \term{{followers}}{{\text{{followers}}}}}}{{{_TOTAL}}}",
    r"\frac{\slot{d} \times \slot{followers}}{\slot{context_count}}",
    r"\slot{weight}",
)
TOPPED_UP = formula(
    r"\term{probability}{P}",
    rf"{_KEPT} + \term{{weight}}{{\lambda(h)}} \, \term{{p}}{{p}}",
    _KEPT_NUMBERS + r"\allowbreak {}+ \slot{weight} \times \slot{p}",
    r"\slot{probability}",
)
CONTINUATION = formula(
    r"\term{probability}{P_{\text{cont}}}(\term{word}{w})",
    r"\frac{\term{continuations}{\text{words before}}}{\term{pairs}{\text{different pairs}}}",
    r"\frac{\slot{continuations}}{\slot{pairs}}",
    r"\slot{probability}",
)
KEEPING, FREEING = line(absolute_discounting, "kept = "), line(absolute_discounting, "freed = ")
ONCE_EACH, COUNTING = line(continuation_counts, "is_seen = "), line(continuation_counts, "bincount")


def tell_continuations(story: Story, rivals: Rivals) -> None:
    model, own = rivals.model.with_smoothing("kneser-ney"), rivals.own
    raw, continued = rivals.orders[0], model.orders(rivals.grams)[0]
    pairs, tokens = int(continued.context_count[0]), int(raw.context_count[0])
    before, after = rivals.by_row(raw.count / tokens), rivals.by_row(share(continued.count, pairs))
    rows, bars, lists, counts, shares = [], [], [], [], []
    for (name, places), was in zip(rivals.groups, before, strict=True):
        found = model.predecessors(name) if len(places) == 1 else []
        more = [el("span.muted", f"+{len(found) - MOST_PREDECESSORS}")] * (len(found) > MOST_PREDECESSORS)
        lists.append(
            cell(el("span.predecessors", [el("span.token", word) for word in found[:MOST_PREDECESSORS]], more))
        )
        counts.append(cell(count := int(continued.count[places].sum())))
        shares.append(cell(ratio(Ratio(count, pairs))))
        bars.append(parts.bar(0, grows=True))
        ghost = el("div.was.seen", bars[-1], style=f"--was:{was / max(before + after):.3f}")
        rows.append(row(words_cell(name), int(raw.count[places].sum()), lists[-1], counts[-1], ghost, shares[-1]))
    total, head = cell(pairs), ["w", "C(w)", t("smoothing.comes_after"), t("smoothing.how_many"), "", "P_cont"]
    foot = row(words_cell(t("smoothing.sum")), tokens, "", total, "", "")
    story.chapter(t("smoothing.kneser-ney"), el("div.continuations", parts.table(head, rows, foot)))
    story.terms(pairs=total)

    def grow(step: Step, sizes: list[float]) -> None:
        for bar, size in zip(bars, sizes, strict=True):
            step.move(bar, size=size / max(before + after))

    def counting(key: str, at: int, *anchors: str) -> Step:
        [place] = rivals.groups[at][1]
        said = {"word": rivals.words[place], "count": int(raw.count[place]), "different": int(continued.count[place])}
        step = story.step(t(f"smoothing.{key}", **said), *anchors).focus(rows[at])
        step.work(CONTINUATION, "continuations", continuations=continued.count[place]).runs(ONCE_EACH)
        step.terms(continuations=[lists[at], counts[at]], word=next(rows[at].elements()))
        return step.ask(t("smoothing.ask_continuations", word=said["word"]), answer=int(continued.count[place]))

    grow(story.step(t("smoothing.why_kneser-ney"), "kneser-ney").work(CONTINUATION).runs(ONCE_EACH), before)
    others = [at for at, (_, places) in enumerate(rivals.groups) if len(places) == 1 and places != [own]]
    loser = max(others, key=lambda at: before[at] - after[at], default=None)
    told = [loser] if loser is not None and before[loser] > after[loser] else []
    for at in told:
        counting("continuations_few", at).reveal(lists[at], counts[at])
    at = rivals.own_row
    counting("continuations", at, "continuation_count").reveal(lists[at], counts[at])
    rest = [[lists[other], counts[other]] for other in range(len(rows)) if other not in (at, *told)]
    count = int(continued.count[own])
    step = story.step(t("smoothing.pairs", pairs=pairs), "pair_types").reveal(rest).fill(total).runs(COUNTING)
    step.work(CONTINUATION, "pairs", continuations=count, pairs=pairs)
    said = {"word": rivals.word, "value": ratio(Ratio(count, pairs)), "was": ratio(Ratio(int(raw.count[own]), tokens))}
    step = story.step(t("smoothing.continuation", **said), "continuation").reveal(shares).focus(rows[at])
    step.work(CONTINUATION, "probability", continuations=count, pairs=pairs, probability=after[at])
    step.terms(continuations=counts[at], probability=shares[at])
    grow(step.ask(t("smoothing.ask_continuation", word=rivals.word), answer=number(after[at])), after)


def _weight(seen: Evidence, d: float) -> float:
    """After a context that was never seen, the order below has all of it."""
    return float(d * seen.followers[0] / seen.context_count[0]) if seen.context_count[0] else 1.0


def _lower_formula(model: NgramModel, n: int) -> Formula:
    """An order below the highest has counts of its own, and a weight that no step has worked out before."""
    letter = r"C_{\text{cont}}" if model.smoothing == "kneser-ney" else "C"
    counted = f"{letter}(w)" if n == 1 else f"{letter}(h', w)"
    subject, count = rf"\term{{probability}}{{p_{n}}}", rf"\term{{count}}{{{counted}}}"
    total, d = r"\term{context_count}{N}", r"\term{d}{d}"
    if n == 1 and not model.settings.uniform_base:
        numbers = r"\frac{\slot{count}}{\slot{context_count}}"
        return formula(subject, rf"\frac{{{count}}}{{{total}}}", numbers, r"\slot{probability}")
    below = r"\frac{1}{V}" if n == 1 else f"p_{n - 1}"
    return formula(
        subject,
        rf"\frac{{\max({count} - {d}, 0)}}{{{total}}} + \frac{{{d} F}}{{{total}}} \times {below}",
        _KEPT_NUMBERS
        + r"\allowbreak {}+ \frac{\slot{d} \times \slot{followers}}{\slot{context_count}} \times \slot{p}",
        r"\slot{probability}",
    )


def _work_order(step: Step, model: NgramModel, orders: list[Evidence], own: int) -> None:
    """Works the last of these orders, for one word."""
    n, seen, d, p = len(orders), orders[-1], model.settings.discount, float(model.discounted(orders)[own])
    values = {"count": float(seen.count[own]), "context_count": float(seen.context_count[0]), "probability": p}
    if n == 1 and not model.settings.uniform_base:
        step.work(_lower_formula(model, n), "probability", **values).runs(DIVIDING)
    elif not values["context_count"]:
        step.work(BACKED_OFF, "probability", probability=p).runs(BACKING_OFF)
    else:
        below = Ratio(1, len(model.vocabulary)) if n == 1 else float(model.discounted(orders[:-1])[own])
        freed = {"weight": _weight(seen, d)} if n == model.order else {"followers": float(seen.followers[0])}
        worked = TOPPED_UP if n == model.order else _lower_formula(model, n)
        step.work(worked, "probability", **values, **freed, d=d, p=below).runs(SHARING)


def _lower_key(model: NgramModel, n: int, seen: Evidence) -> str:
    if n > 1:
        return f"lower_{model.smoothing}" if seen.context_count[0] else "lower_unseen"
    return f"unigram_{model.smoothing}" + "_discounted" * model.settings.uniform_base


def tell_discounting(story: Story, rivals: Rivals, smoothing: str) -> None:
    model, own = rivals.model.with_smoothing(smoothing), rivals.own
    orders, d, is_plain = model.orders(rivals.grams), model.settings.discount, smoothing == "absolute-discounting"
    weight, followers = _weight(orders[-1], d), int(orders[-1].followers[0])
    kept: Floats = share(np.maximum(rivals.counts - d, 0), rivals.total)
    lower, final = model.discounted(orders[:-1]), model.discounted(orders)
    ledger = Ledger(rivals, kept, [weight * lower])
    said = rivals.said | {"d": d, "weight": weight, "followers": followers, "total": rivals.total}
    if is_plain:
        story.chapter(t("smoothing.discounting"), ledger.node)
    else:
        story.panel(ledger.node)
    step = story.step(t(f"smoothing.discount_{smoothing}", d=d), *[smoothing] * is_plain)
    ledger.open(step).work(TOPPED_UP).runs(KEEPING)

    donors = [at for at, count in enumerate(rivals.by_row(rivals.counts)) if count]
    if donors:
        [place] = rivals.groups[donors[0]][1]
        count, donor = int(rivals.counts[place]), rivals.words[place]
        step = story.step(t("smoothing.kept", word=donor, count=count, d=d, left=count - d, kept=float(kept[place])))
        step.work(KEPT, "kept", count=count, d=d, context_count=rivals.total, kept=kept[place])
        step.ask(t("smoothing.ask_kept", word=donor, d=d), answer=number(float(kept[place])))
        ledger.column(step, t("smoothing.keeps"), kept)
        ledger.take(step.focus(ledger.rows[donors[0]]))
        _, count_cell, _, kept_cell = ledger.rows[donors[0]].elements()
        step.terms(count=count_cell, kept=kept_cell, d=ledger.pool)
        step = story.step(t("smoothing.weight", **said), f"{smoothing}:weight").runs(FREEING)
        step.work(WEIGHT, "weight", d=d, followers=followers, context_count=rivals.total, weight=weight)
        step.terms(followers=[next(ledger.rows[at].elements()) for at in donors])
        step.ask(t("smoothing.ask_weight", **said), answer=number(weight))
    else:
        step = story.step(t("smoothing.all_freed", **said), f"{smoothing}:weight").work(BACKED_OFF).runs(BACKING_OFF)
        ledger.take(step)
    ledger.label_pool(step, number(weight, 3))

    for n in range(1, model.order):
        key, p = _lower_key(model, n, orders[n - 1]), model.discounted(orders[:n])
        seen = {"count": int(orders[n - 1].count[own]), "total": int(orders[n - 1].context_count[0])}
        more = {"value": float(p[own]), "size": len(model.vocabulary), "followers": int(orders[n - 1].followers[0])}
        step = story.step(t(f"smoothing.{key}", **rivals.said_at(n), **seen, **more)).focus(ledger.own)
        _work_order(step, model, orders[:n], own)
        step.terms(probability=(below := ledger.column(step, subscript("p", n), p)))

    said |= {"kept": float(kept[own]), "p": float(lower[own]), "value": float(final[own])}
    caption = t("smoothing.topped_up", **said, column=subscript("p", model.order - 1))
    step = ledger.about_own(story.step(caption, f"{smoothing}:result"))
    _work_order(step, model, orders, own)
    step.terms(probability=ledger.column(step, "P", final), p=below, weight=ledger.pool)
    ledger.give(step.ask(t("smoothing.ask", **said), answer=number(float(final[own]))))
    ledger.close()
