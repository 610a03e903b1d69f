"""Text becomes tokens, and a window slides over them."""

import unicodedata
from itertools import accumulate

from metrics_core.text.ngrams import Ngram, ngrams
from metrics_core.text.numbering import Tokens, cut, tokenize_all
from metrics_core.text.tokenization import Tokenization
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.scenes.kit.parts import row, scroller, table, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story

MOST_EXPLAINED_WORDS = 12

TOKENIZE = formula(
    r"\term{tokens}{\text{tokens}}",
    r"\text{cut}(\term{text}{\text{text}})",
    r"\text{cut}(\slot{text})",
    r"\slot{tokens}",
)
LENGTH = formula(r"\term{L}{L}", r"|\term{tokens}{\text{tokens}}|", r"\slot{L}")
WINDOW = formula(
    r"\term{window}{\text{window}_i}", r"(w_{\term{i}{i}}, \ldots, w_{i + \term{n}{n} - 1})", r"\slot{window}"
)
PLACES = formula(
    r"\term{found}{\#\text{n-grams}}",
    r"\max(\term{L}{L} - \term{n}{n} + 1,\ 0)",
    r"\max(\slot{L} - \slot{n} + 1,\ 0)",
    r"\slot{found}",
)
LOWERING, SPLITTING, CUT = line(cut, "lowercase and"), line(cut, ".split"), line(cut, "return")
LOOKING, LISTED = line(ngrams, "window = "), line(ngrams, "return")


def ngrams_scene(text: str, tokenization: Tokenization, max_order: int) -> Scene:
    story, typed = Story(violet="window n", teal="tokens L"), text.split()
    tokens, *pieces = tokenize_all([text, *typed], tokenization)
    _tell_tokenizing(story, typed, pieces, tokens)
    for n in range(1, max_order + 1):
        _tell_window(story, tokens, n)
    return story.scene([(f"{n}-gram", str(len(ngrams(tokens, n)))) for n in range(1, max_order + 1)])


def _tell_tokenizing(story: Story, typed: list[str], pieces: list[Tokens], tokens: Tokens) -> None:
    if sum(pieces, ()) != tokens:  # This tokenizer looks across spaces, so its words cannot be shown one by one.
        typed, pieces = [" ".join(typed)], [tokens]
    written = [el("span.typed", word) for word in typed]
    found = [[el("span.token", token) for token in piece] for piece in pieces]
    results = [el("span.tokens.appears", own or "∅") for own in found]
    cards = [el("span.card", word, el("span.muted", "↓"), to) for word, to in zip(written, results, strict=True)]
    story.chapter(t("ngrams.tokens"), scroller("div.cards", cards))
    story.step(t("ngrams.typed", count=len(typed))).work(TOKENIZE, "text").terms(text=written).runs(SPLITTING)
    changed = [at for at, word in enumerate(typed) if pieces[at] != (word,)][:MOST_EXPLAINED_WORDS]
    for at in changed:
        change, became = _change(typed[at], pieces[at]), " · ".join(pieces[at])
        step = story.step(t(f"ngrams.{change}", word=typed[at], tokens=became))
        step.reveal(results[at]).focus(cards[at]).ask(t("ngrams.ask_piece", word=typed[at]))
        step.work(TOKENIZE, "tokens", text=typed[at], tokens=became or "∅")
        step.terms(text=written[at], tokens=found[at]).runs(LOWERING if change == "folded" else SPLITTING)
    step = story.step(t("ngrams.token_count", count=len(tokens))).ask(t("ngrams.ask_length"), answer=len(tokens))
    step.reveal(result for at, result in enumerate(results) if at not in changed)
    step.work(LENGTH, "L", L=len(tokens)).terms(L=found, tokens=found).runs(CUT)


def _change(word: str, tokens: Tokens) -> str:
    if len(tokens) != 1:
        return "split" if tokens else "dropped"
    if tokens[0] == word.casefold():
        return "folded"
    if tokens[0] in word:
        return "trimmed"
    return "folded_and_trimmed" if tokens[0] in word.casefold() else "rewritten"


class _Tape:
    """The tokens on one line, each given a width in em, so that the window knows where to glide."""

    def __init__(self, tokens: Tokens, n: int) -> None:
        widths = [1 + sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.55 for c in token) for token in tokens]
        self._edges, self._n = [0.0, *accumulate(widths)], n
        self.words = [el("bdi", token) for token in tokens]
        self.places = [el("small", at + 1) for at in range(len(tokens))]
        self.cells = [
            el("span.tape-cell", place, word, style=f"width:{width:.2f}em")
            for place, word, width in zip(self.places, self.words, widths, strict=True)
        ]
        self.window = el("span.tape-window")
        self._tape = el("div.tape", self.window, self.cells, style=f"--rows:{n}")
        self.node = scroller("div", self._tape)

    def slide(self, step: Step, start: int) -> None:
        """The focus goes to its last token, which the player then keeps in view."""
        left, right = self._edges[start], self._edges[start + self._n]
        step.move(self.window, left=left, size=right - left).focus(self.cells[start + self._n - 1])

    def underline(self, step: Step, start: int) -> Node:
        left, right = self._edges[start], self._edges[start + self._n]
        style = f"--left:{left:.2f};--size:{right - left:.2f};--row:{start % self._n}"
        self._tape.add(trace := el("span.tape-trace.appears", style=style))
        step.reveal(trace)
        return trace


def _tell_window(story: Story, tokens: Tokens, n: int) -> None:
    grams, tape, listed = ngrams(tokens, n), _Tape(tokens, n), el("div")
    story.chapter(f"n = {n}", tape.node, listed)
    rows: dict[Ngram, Node] = {}
    tallies: dict[Ngram, Node] = {}
    counts: dict[Ngram, list[Node]] = {}
    traces = []
    stride = 1 if len(grams) <= MOST_SINGLE_STEPS else 10
    for start, gram in enumerate(grams):
        seen, inside = counts.setdefault(gram, []), tape.words[start : start + n]
        if stride == 1:
            why = "" if start else t("ngrams.why_words" if n == 1 else "ngrams.why_longer", n=n) + " "
            key = "ngrams.again" if seen else "ngrams.new"
            step = story.step(why + t(key, position=start + 1, ngram=phrase(gram), count=len(seen) + 1))
            asked = t("ngrams.ask_count" if seen else "ngrams.ask_window", position=start + 1, n=n)
            step.ask(asked, answer=len(seen) + 1 if seen else None).terms(window=inside, i=tape.places[start])
            step.work(WINDOW, "window", window=phrase(gram)).terms(n=tape.window).runs(LOOKING)
            tape.slide(step, start)
        elif start % stride == 0:
            last = min(start + stride, len(grams))
            step = story.step(t("ngrams.stretch", first=start + 1, last=last, n=n))
            step.work(WINDOW, "window", window=phrase(grams[last - 1])).runs(LOOKING)
            tape.slide(step, last - 1)
        if not seen:
            words = el("bdi", " ".join(gram))
            tallies[gram] = el("td")
            rows[gram] = row(el("th.words", words, scope="row"), tallies[gram])
            step.reveal(rows[gram], words)
        step.hide(seen[-1:])
        seen.append(el("span", len(seen) + 1))
        tallies[gram].add(seen[-1])
        step.show(seen[-1]).reveal(seen[-1]).focus(rows[gram])
        traces.append(tape.underline(step, start))
        story.point(rows[gram], inside, traces[-1])

    total = row(words_cell(t("scene.total")), len(grams))
    key = "ngrams.done" if grams else "ngrams.none"
    step = story.step(t(key, length=len(tokens), n=n, count=len(grams), distinct=len(rows))).fill(total)
    step.ask(t("ngrams.ask_total", length=len(tokens), n=n)).hide(() if grams else tape.window).runs(LISTED)
    step.work(PLACES, "found", L=len(tokens), n=n, found=len(grams))
    step.terms(L=tape.places, n=tape.window, found=[total, traces])
    listed.add(table([f"{n}-gram", "Count"], rows.values(), total))
