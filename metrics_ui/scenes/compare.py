"""One pair under every preset, and the waterfall from one of them to another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from metrics_core.metrics.bleu import SMOOTHINGS, effective_weights, weights_of
from metrics_core.metrics.brevity_penalty import reference_length
from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import SentenceResult, title_of
from metrics_core.scoring.conventions import Change
from metrics_core.scoring.error_rates import ErrorRate
from metrics_core.scoring.meteor import SentenceMeteor
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.scoring.settings import WEIGHT_RULES
from metrics_core.text.numbering import cut
from metrics_ui.formats import number, ratio, setting, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.scores import work_score

TOKEN_SETTINGS = ("tokenizer", "lowercase", "normalize", "stem")
READ_AT = {
    "normalize": line(cut, "= normalize("),
    "lowercase": line(cut, "lowercase and"),
    "tokenizer": line(cut, "TOKENIZERS"),
    "weights": line(weights_of, '"uniform"'),
    "empty_order": line(effective_weights, "not in"),
    "reference_length": line(reference_length, '"shortest"'),
}
"""Where in the core a setting takes effect."""
SMOOTHED_AT = {method: line(smoothing, "return") for method, smoothing in SMOOTHINGS.items()}


def figures(result: SentenceResult, is_smoothed: bool = False) -> dict[str, str]:
    """The values that a score is made of."""
    if isinstance(result, SentenceBleu):
        found = {subscript("p", o.n): ratio(o.precision if is_smoothed else o.counted) for o in result.orders}
        lengths = {"c": str(result.candidate_length), "r": str(result.reference_length)}
        return found | lengths | {"BP": number(result.brevity_penalty, 4)}
    if isinstance(result, SentenceRouge):
        return {"R": ratio(result.final.recall_ratio), "P": ratio(result.final.precision_ratio)}
    if isinstance(result, ErrorRate):
        return {"E": str(result.edits), "N": number(result.reference_length)}
    if isinstance(result, SentenceMeteor):
        return {"m": str(result.matches), "chunks": str(len(result.chunks)), "F": number(result.f_mean, 4)}
    return {"R": number(result.recall), "P": number(result.precision)}


def compare_scene(results: Mapping[str, SentenceResult], start: str, end: str, changes: Sequence[Change]) -> Scene:
    story, title = Story(), title_of(results[start].metric)
    names = max((figures(result) for result in results.values()), key=len)
    scores = [result.score for result in results.values()]
    rows = {
        preset: row(
            words_cell(preset),
            cell(el("strong", number(result.score))),
            cell(parts.bar(result.score / max(1, *scores))),
            *(figures(result).get(name, "") for name in names),
            getattr(result.settings, "encoder", result.settings.tokenizer),
        )
        for preset, result in results.items()
    }
    head = [t("compare.preset"), title, "", *names, t("settings.tokenizer")]
    story.chapter(t("compare.every_preset"), el("div.presets", parts.table(head, rows.values())))
    key = "compare.spread" if max(scores) > min(scores) else "compare.agree"
    step = story.step(t(key, low=min(scores), high=max(scores))).focus(rows[start], rows[end])
    work_score(step.terms(score=rows[start]), results[start])
    if len(results) > 1:
        _tell_waterfall(story, results[start], end, changes)
    return story.scene([(preset, number(results[preset].score)) for preset in dict.fromkeys([start, end])])


def _tell_waterfall(story: Story, first: SentenceResult, end: str, changes: Sequence[Change]) -> None:
    last = changes[-1].after if changes else first
    top = max(first.score, *(change.after.score for change in changes), 1e-300)
    rows = [row(words_cell(first.preset), cell(parts.bar(first.score / top), "wide"), "", cell(first.score))]
    for change in changes:
        old, new = change.before.score, change.after.score
        bar = parts.bar(abs(new - old) / top, "rise" if new > old else "fall", start=min(old, new) / top)
        values = " → ".join(setting(getattr(side.settings, change.setting)) for side in (change.before, change.after))
        difference = ("+" if new > old else "") + number(new - old, 4)
        rows.append(row(words_cell(f"{change.setting}: {values}"), cell(bar, "wide"), difference, cell(new)))
    rows.append(row(words_cell(end), cell(parts.bar(last.score / top), "wide"), "", cell(last.score)))

    tokens = el("div")
    head = [t("compare.setting"), "", t("compare.change"), title_of(first.metric)]
    story.chapter(t("compare.waterfall"), parts.table(head, rows), tokens)
    captions = [
        t("compare.start", preset=first.preset, score=first.score, count=len(changes)),
        *map(_caption, changes),
        t("compare.end", preset=end, score=last.score) + _main_cause(changes),
    ]
    reached = [(first, ""), *((change.after, change.setting) for change in changes), (last, "")]
    for caption, own_row, (result, changed) in zip(captions, rows, reached, strict=True):
        shown = parts.sentences(
            Sentence(t("scene.candidate"), result.tokens[0]), *parts.reference_sentences(result.tokens[1:])
        )
        tokens.add(shown)
        step = story.step(caption).fill(own_row).only(shown).terms(score=own_row)
        work_score(step, result)
        if changed in READ_AT:
            step.runs(READ_AT[changed])
        elif changed == "smoothing" and isinstance(result, SentenceBleu):
            step.runs(SMOOTHED_AT[result.settings.smoothing])


def _main_cause(changes: Sequence[Change]) -> str:
    moves = [change for change in changes if change.after.score != change.before.score]
    largest = max(moves, key=lambda change: abs(change.after.score - change.before.score), default=None)
    return f" {t('compare.largest')} {_caption(largest)}" if largest else ""


def _caption(change: Change) -> str:
    before, after = change.before, change.after
    if change.setting in TOKEN_SETTINGS:
        cause = _token_change(change)
    else:
        value = setting(getattr(after.settings, change.setting))
        named = (
            "smoothing",
            "empty_order",
            "reference_length",
            "brevity_penalty",
            "sentence_split",
            "alignment",
            "wordnet",
        )
        if change.setting in named or value in WEIGHT_RULES:
            value = t(f"settings.{change.setting}_{value}")
        cause = t(f"compare.cause_{change.setting}", value=value)
    old, new = figures(before, is_smoothed=True), figures(after, is_smoothed=True)
    moved = [
        f"{name} {old.get(name, '–')} → {new.get(name, '–')}" for name in old | new if old.get(name) != new.get(name)
    ]
    if not moved and before.score != after.score:
        moved = [f"{number(before.score)} → {number(after.score)}"]
    return t("compare.moved", cause=cause, figures=", ".join(moved[:2])) if moved else t("compare.still", cause=cause)


def _token_change(change: Change) -> str:
    old, new = (Counter(chain.from_iterable(side.tokens)) for side in (change.before, change.after))
    gone, come = list(old - new), list(new - old)
    if not gone and not come:
        return t("compare.same_tokens", setting=change.setting)
    if not gone or not come:
        return t("compare.token_added" if come else "compare.token_lost", token=" · ".join((come or gone)[:4]))
    if change.setting == "lowercase":
        pairs = ((was, now) for was in gone for now in come if was.casefold() == now.casefold())
        was, now = next(pairs, (gone[0], come[0]))
        return t("compare.token_became", old=was, new=now)
    return t("compare.tokens_replaced", old=" · ".join(gone[:4]), new=" · ".join(come[:4]))
