"""Text becomes tokens, and a window slides over them."""

from metrics_core.text.ngrams import Ngram, ngrams
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.tokenization import Tokenization
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import Sentence, columns, row, scroller, sentences, table, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

MOST_EXPLAINED_WORDS = 12


def ngrams_scene(text: str, tokenization: Tokenization, max_order: int) -> Scene:
    story, typed = Story(), text.split()
    tokens, *pieces = tokenize_all([text, *typed], tokenization)
    _tell_tokenizing(story, typed, pieces, tokens)

    sentence = Sentence(t("ngrams.tokens"), tokens)
    lists = columns()
    story.panel(sentences(sentence), lists)
    for n in range(1, max_order + 1):
        story.chapter(f"n = {n}")
        lists.add(_tell_window(story, sentence, ngrams(tokens, n), n))
    return story.scene([(f"{n}-gram", str(len(ngrams(tokens, n)))) for n in range(1, max_order + 1)])


def _tell_tokenizing(story: Story, typed: list[str], pieces: list[Tokens], tokens: Tokens) -> None:
    if sum(pieces, ()) != tokens:  # This tokenizer looks across spaces, so its words cannot be shown one by one.
        typed, pieces = [" ".join(typed)], [tokens]
    results = [el("span.tokens", [el("span.token", token) for token in piece] or "∅") for piece in pieces]
    cards = [
        el("span.card", el("span.typed", word), el("span.muted", "↓"), result)
        for word, result in zip(typed, results, strict=True)
    ]
    story.chapter(t("ngrams.tokens"), scroller("div.cards", cards))
    story.step(t("ngrams.typed", count=len(typed)))
    changed = [at for at, word in enumerate(typed) if pieces[at] != (word,)][:MOST_EXPLAINED_WORDS]
    for at in changed:
        caption = t(f"ngrams.{_change(typed[at], pieces[at])}", word=typed[at], tokens=" · ".join(pieces[at]))
        story.step(caption).reveal(results[at]).focus(cards[at])
    rest = [result for at, result in enumerate(results) if at not in changed]
    story.step(t("ngrams.token_count", count=len(tokens))).reveal(rest)


def _change(word: str, tokens: Tokens) -> str:
    if len(tokens) != 1:
        return "split" if tokens else "dropped"
    if tokens[0] == word.casefold():
        return "folded"
    if tokens[0] in word:
        return "trimmed"
    return "folded_and_trimmed" if tokens[0] in word.casefold() else "rewritten"


def _tell_window(story: Story, sentence: Sentence, grams: list[Ngram], n: int) -> Node:
    rows: dict[Ngram, Node] = {}
    counts: dict[Ngram, list[Node]] = {}
    stride = 1 if len(grams) <= MOST_SINGLE_STEPS else 10
    for start, gram in enumerate(grams):
        seen = counts.setdefault(gram, [])
        if stride == 1:
            key = "ngrams.again" if seen else "ngrams.new"
            step = story.step(t(key, position=start + 1, ngram=phrase(gram), count=len(seen) + 1))
        elif start % stride == 0:
            step = story.step(t("ngrams.stretch", first=start + 1, last=min(start + stride, len(grams)), n=n))
        if not seen:
            rows[gram] = row(words_cell(gram), seen)
            step.show(rows[gram])
        step.hide(seen[-1:])
        seen.append(el("span", len(seen) + 1))
        step.show(seen[-1]).focus(rows[gram], sentence.words[start : start + n])
        if stride == 1:
            story.point(rows[gram], sentence.words[start : start + n])

    total = row(words_cell(t("scene.total")), len(grams))
    length = len(sentence.words)
    key = "ngrams.done" if grams else "ngrams.none"
    story.step(t(key, length=length, n=n, count=len(grams), distinct=len(rows))).fill(total)
    return table([f"{n}-gram", "Count"], rows.values(), total)
