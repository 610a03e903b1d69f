"""From padded sentences to counts, to a sentence's factors, to what smoothing moves."""

from collections.abc import Sequence

import numpy as np

from metrics_core.language_models.chain_rule import Chain
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import START
from metrics_core.language_models.smoothing import add_k
from metrics_core.text.ngrams import Ngram, ngrams
from metrics_ui.formats import number, phrase, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import chain_answer, conditional
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, equation, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_SENTENCES, MOST_TOKENS, MOST_WORDS = 5, 20, 4


def language_model_scene(model: NgramModel, corpus: Sequence[str], chain: Chain) -> Scene:
    story = Story()
    _tell_counting(story, model, corpus)
    _tell_factors(story, model, chain)
    _tell_smoothing(story, model, chain)
    symbols = [token for token in model.vocabulary[-3:] if token in model.spellings[:3]]
    size = len(model.vocabulary)
    made_of = " + ".join([str(size - len(symbols)), *symbols]) + " = " if symbols else ""
    return story.scene([("V", f"{made_of}{size}"), *chain_answer(chain)[::2]])


def _tell_counting(story: Story, model: NgramModel, corpus: Sequence[str]) -> None:
    n, starts = model.order, (START,) * (model.order - 1)
    padded = [(starts + tokens)[:MOST_TOKENS] for tokens in map(model.tokenize, corpus[:MOST_SENTENCES]) if tokens]
    lines = [Sentence(str(at), tokens) for at, tokens in enumerate(padded, 1)]
    sheet = parts.columns(parts.sentences(*lines))
    story.chapter(t("language-model.counts"), sheet)
    symbols = [
        word
        for line, tokens in zip(lines, padded, strict=True)
        for word, token in zip(line.words, tokens, strict=True)
        if token in (START, model.end)
    ]
    story.step(
        t("language-model.padding", starts=n - 1, ends=model.tokenize("a").count(model.end), count=len(corpus))
    ).focus(symbols)

    rows: dict[Ngram, Node] = {}
    for line, tokens in zip(lines, padded, strict=True):
        grams = ngrams(tokens, n)
        step = story.step(t("language-model.sentence_adds", number=line.label, count=len(grams), n=n)).focus(line.words)
        seen = model.evidence(model.encoded(grams))
        for start, gram in enumerate(grams):
            if gram not in rows:
                count, total = int(seen.count[start]), int(seen.context_count[start])
                rows[gram] = row(words_cell(gram[:-1] or "–"), words_cell(gram[-1]), count, total, f"{count}/{total}")
                step.show(rows[gram])
            step.focus(rows[gram])
            story.point(rows[gram], line.words[start : start + n])
    sheet.add(
        parts.table(
            [
                t("language-model.context"),
                t("language-model.word"),
                t("language-model.count"),
                t("language-model.context_count"),
                t("language-model.share"),
            ],
            rows.values(),
        )
    )


def _tell_factors(story: Story, model: NgramModel, chain: Chain) -> None:
    padding, tokens = model.order - 1, [factor.token for factor in chain.factors]
    sentence, rows = Sentence(t("scene.sentence"), [START] * padding + tokens), list[Node]()
    sheet = parts.columns()
    story.chapter(t("language-model.markov"), parts.sentences(sentence), sheet)
    for at, factor in enumerate(chain.factors):
        whole, window = conditional(factor.token, tuple(tokens[:at])), conditional(factor.token, chain.context(at))
        value = ratio(factor.ratio) if factor.ratio else number(factor.decimal)
        worked_out = [cell(value, "" if factor.probability else "clipped"), cell(number(chain.products[at]))]
        rows.append(row(el("th.words.muted", whole, scope="row"), words_cell(f"≈ {window}"), *worked_out))
        key = (
            "language-model.factor_zero"
            if not factor.probability
            else "language-model.factor_forgets"
            if at > padding
            else "language-model.factor"
        )
        key = "language-model.context_unseen" if factor.ratio and not factor.ratio.denominator else key
        step = story.step(t(key, name=window, value=value, kept=padding), f"factor{at + 1}", "probability")
        step.reveal(worked_out).focus(rows[-1], sentence.words[padding + at]).flash(
            "used", sentence.words[at : at + padding]
        )
        step.mark("unmatched", sentence.words[max(at - 1, 0) : at])
    line = equation(t("chain-rule.perplexity"), chain.perplexity)
    key = "chain-rule.perplexity_step" if chain.probability else "chain-rule.perplexity_infinite"
    story.step(t(key, count=len(tokens), value=chain.perplexity), "perplexity", "n", "log_probability").fill(line)
    sheet.add(
        parts.table(
            [
                t("language-model.whole_history"),
                t("language-model.window"),
                t("chain-rule.value"),
                t("chain-rule.running"),
            ],
            rows,
        ),
        line,
    )


def _tell_smoothing(story: Story, model: NgramModel, chain: Chain) -> None:
    """After the context of the sentence's least likely word."""
    weakest = min(range(len(chain.factors)), key=lambda at: chain.factors[at].probability)
    context = chain.context(weakest)
    [after] = model.next_tokens([tuple(factor.token for factor in chain.factors[:weakest])])
    grams = np.column_stack(
        [np.tile(model.encoded([context]), (len(after.tokens), 1)), model.encoded([after.tokens])[0]]
    )
    counted = model.evidence(grams)
    before, smoothed = add_k(counted.count, counted.context_count, 0, 0), after.probabilities
    seen = [at for at in np.argsort(-before, kind="stable").tolist() if before[at]]
    groups = {after.tokens[at]: [at] for at in seen[:MOST_WORDS]}
    groups |= (
        {t("language-model.other_seen", count=len(seen[MOST_WORDS:])): seen[MOST_WORDS:]} if seen[MOST_WORDS:] else {}
    )
    unseen = np.flatnonzero(before == 0).tolist()
    groups[t("language-model.unseen", count=len(unseen))] = unseen

    def cells(p: float) -> list[Node]:
        return [cell(number(p, 3)), cell(parts.bar(p), "wide")]

    new = [cells(float(smoothed[at].sum())) for at in groups.values()]
    rows = [
        row(words_cell(name), *cells(float(before[at].sum())), *more)
        for (name, at), more in zip(groups.items(), new, strict=True)
    ]
    head = [conditional("w", context), t("language-model.counted"), "", t("bleu.smoothed"), ""]
    story.chapter(t("bleu.smoothing"), parts.table(head, rows))
    story.step(t("language-model.before", context=phrase(context) or "–", seen=len(seen), unseen=len(unseen))).focus(
        rows[-1]
    )
    values = {"moved": float(smoothed[unseen].sum()), "k": model.settings.k, "discount": model.settings.discount}
    story.step(t(f"language-model.after_{model.smoothing}", **values)).fill(new)
