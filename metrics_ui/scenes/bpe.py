"""Words as rows of letter tiles, whose gaps close merge by merge. Then a new word goes through the same merges."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from metrics_core.text.bpe import Bpe, Pair, Round, Symbols, count_pairs, encode, learn, merge, size
from metrics_ui.formats import phrase
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story

MOST_WORDS, MOST_PAIRS, MOST_SUMMANDS = 8, 5, 5
MARKS = {"w": "</w>", "underscore": "_", "none": None}
"""By its name in a link, each end-of-word mark on offer."""

_PAIR = r"\term{a}{a}, \term{b}{b}"
COUNT = formula(
    rf"\term{{counts}}{{C}}({_PAIR})", r"\sum_w \term{f}{f_w} \cdot n_w(a, b)", r"\slot{f}", r"\slot{counts}"
)
BEST = formula(f"({_PAIR})", r"\text{argmax}_{x, y}\, \term{counts}{C}(x, y)", r"(\slot{a}, \slot{b})")
SIZE = formula(r"\term{size}{N}", r"N_{\text{old}} - \text{joins}", r"\slot{before} - \slot{joins}", r"\slot{size}")
RULE = formula(r"\slot{a} + \slot{b}", r"\slot{joined}", relation=r"\to")
TOKENS = formula("w", r"\slot{tokens}", relation=r"\to")
SPELLING, COUNTING = line(count_pairs, "words.items()"), line(count_pairs, "+= f")
CHOOSING, MERGING = line(learn, "best = "), line(learn, "after = ")
STARTING, APPLYING, ENCODED = line(encode, "= letters"), line(encode, "merge("), line(encode, "return")


class Tiles:
    """One word. Its letters stay where they are, and a merge only closes the gap between two of them."""

    def __init__(self, letters: Symbols) -> None:
        self.letters = [el("span.bpe-letter", letter) for letter in letters]
        self.node = el("span.bpe-word", self.letters, dir="auto")
        self._starts = dict(zip(_starts(letters), self.letters, strict=False))

    def of(self, symbols: Symbols) -> list[list[Node]]:
        """The letters of each symbol."""
        spans = pairwise(_starts(symbols))
        return [[self._starts[at] for at in range(start, end) if at in self._starts] for start, end in spans]

    def light(self, step: Step, symbols: Symbols, pair: Pair) -> None:
        for at, found in enumerate(pairwise(symbols)):
            if found == pair:
                a, b = self.of(symbols)[at : at + 2]
                step.terms(a=a, b=b)

    def join(self, step: Step, before: Symbols, after: Symbols) -> None:
        step.mark("joined", [self._starts[at] for at in sorted({*_starts(before)} - {*_starts(after)})])


def _starts(symbols: Symbols) -> list[int]:
    return [0, *accumulate(map(len, symbols))]


class Corpus:
    """The commonest words, in the order in which they were seen."""

    def __init__(self, bpe: Bpe) -> None:
        words = list(bpe.words.items())
        drawn = sorted(sorted(range(len(words)), key=lambda at: -words[at][1])[:MOST_WORDS])
        self.tiles = {at: Tiles(words[at][0]) for at in drawn}
        self.counts = {at: cell(words[at][1]) for at in drawn}
        rows = [row(cell(self.tiles[at].node, "text"), self.counts[at]) for at in drawn]
        if others := [f for at, (_, f) in enumerate(words) if at not in self.tiles]:
            rows.append(row(cell(t("bpe.other_words", count=len(others)), "text.muted"), sum(others)))
        self.node = parts.table([t("bpe.word_heading"), "f"], rows)

    def light(self, step: Step, found: Round, pair: Pair) -> None:
        words = list(found.before)
        for at, tiles in self.tiles.items():
            tiles.light(step, words[at], pair)
            step.terms(f=self.counts[at] if pair in pairwise(words[at]) else [])

    def join(self, step: Step, found: Round) -> None:
        before, after = list(found.before), list(found.after)
        for at, tiles in self.tiles.items():
            tiles.join(step, before[at], after[at])


class Tally:
    """A round's commonest pairs. They stand in the order seen, which settles a tie and gives no winner away."""

    def __init__(self, counts: Counter[Pair], largest: int) -> None:
        commonest = dict(counts.most_common(MOST_PAIRS))
        self.pairs = [pair for pair in counts if pair in commonest]
        self.counts = {pair: el("span", counts[pair]) for pair in self.pairs}
        self.bars = {pair: parts.bar(counts[pair] / largest) for pair in self.pairs}
        self.names = {pair: el("span.token", _named(pair)) for pair in self.pairs}
        self.rows = {
            pair: row(el("th.words", self.names[pair], scope="row"), self.bars[pair], self.counts[pair])
            for pair in self.pairs
        }
        head = [t("bpe.pairs_heading", shown=len(self.pairs), count=len(counts)), "", "C"]
        self.node = parts.table(head, self.rows.values())


def _named(pair: Pair) -> str:
    return " + ".join(pair)


def _spaced(symbols: Sequence[str]) -> str:
    return " · ".join(symbols)


def _rules(merges: Sequence[Pair]) -> tuple[Node, list[Node]]:
    rules = [el("span.token", el("small", number), " ", _named(pair)) for number, pair in enumerate(merges, 1)]
    return el("div.bpe-rules", el("span.label", t("bpe.learned")), rules), rules


def bpe_scene(bpe: Bpe, word: str) -> Scene:
    story, corpus, rounds = Story(violet="a", teal="b", rose="f"), Corpus(bpe), bpe.rounds()
    tallies = [Tally(found.counts, bpe.counts[0]) for found in rounds]
    (learned, rules), beside = _rules(bpe.merges), el("div.bpe-tally", [tally.node for tally in tallies])
    story.chapter(t("bpe.counting"), el("div.bpe-desk", corpus.node, beside), learned)
    letters = len({letter for word in bpe.words for letter in word})
    start = t("bpe.start" if bpe.end_of_word else "bpe.start_unmarked", mark=bpe.end_of_word, count=letters)
    story.step(start, "start").work(COUNT).runs(SPELLING).terms(f=corpus.counts.values())
    if rounds:
        _tell_counting(story, corpus, rounds[0], tallies[0])
        story.chapter(t("bpe.merging"))
    for number, (found, tally, rule) in enumerate(zip(rounds, tallies, rules, strict=True), 1):
        step = _tell_choice(story, corpus, found, tally, number)
        if number > 1:
            step.hide(tallies[number - 2].node).show(tally.node).reveal(tally.counts.values(), tally.bars.values())
        _tell_merge(story, corpus, found, number).reveal(rule).focus(rule).terms(joined=rule)
    if word.strip():
        _tell_encoding(story, bpe, word)
    return story.scene(bpe_answer(bpe, word))


def bpe_answer(bpe: Bpe, word: str) -> list[tuple[str, str]]:
    answer = [(t("bpe.vocabulary"), str(len(bpe.vocabulary)))]
    return [*answer, (t("bpe.tokens"), _spaced(phrase(bpe.encode(word), 8).split()))] if word.strip() else answer


def _sum(found: Round, pair: Pair) -> str:
    """What each word adds to the pair's count."""
    times = [(f, list(pairwise(word)).count(pair)) for word, f in found.before.items() if pair[0] in word]
    summands = [(f, n) for f, n in times if n]
    rest = sum(f * n for f, n in summands[MOST_SUMMANDS:])
    written = [f"{f}·{n}" if n > 1 else str(f) for f, n in summands[:MOST_SUMMANDS]]
    return " + ".join([*written, t("bpe.rest", count=rest)] if rest else written)


def _tell_counting(story: Story, corpus: Corpus, found: Round, tally: Tally) -> None:
    for pair in tally.pairs:
        (a, b), count, words = pair, found.counts[pair], sum(pair in pairwise(word) for word in found.before)
        caption = t("bpe.count", a=a, b=b, words=words, count=count)
        step = story.step(f"{t('bpe.why_count')} {caption}" if pair == tally.pairs[0] else caption)
        step.reveal(tally.bars[pair], tally.counts[pair]).focus(tally.rows[pair]).terms(counts=tally.counts[pair])
        step.work(COUNT, "counts", f=_sum(found, pair), counts=count).runs(COUNTING)
        step.ask(t("bpe.ask_count", a=a, b=b), answer=count)
        corpus.light(step, found, pair)


def _tell_choice(story: Story, corpus: Corpus, found: Round, tally: Tally, number: int) -> Step:
    (a, b), count = found.best, found.counts[found.best]
    equals = list(found.counts.values()).count(count)
    chosen = t("bpe.tie", a=a, b=b, count=count, equals=equals) if equals > 1 else t("bpe.best", a=a, b=b, count=count)
    step = story.step(f"{t('bpe.recount' if number > 1 else 'bpe.why_merge')} {chosen}", f"pair{number}")
    step.focus(tally.names[found.best]).terms(counts=tally.counts[found.best]).runs(CHOOSING)
    step.work(BEST, "a", "b", a=a, b=b).work(COUNT, f=_sum(found, found.best), counts=count)
    corpus.light(step, found, found.best)
    return step.ask(t("bpe.ask_best"), among=tally.names.values())


def _tell_merge(story: Story, corpus: Corpus, found: Round, number: int) -> Step:
    (a, b), before, after, joined = found.best, size(found.before), size(found.after), "".join(found.best)
    step = story.step(t("bpe.merge", number=number, joined=joined, before=before, after=after), f"merge{number}")
    step.work(RULE, "joined", a=a, b=b, joined=joined).work(SIZE, before=before, joins=before - after, size=after)
    corpus.light(step, found, found.best)
    corpus.join(step, found)
    return step.runs(MERGING).ask(t("bpe.ask_size", before=before), answer=after)


def _tell_encoding(story: Story, bpe: Bpe, word: str) -> None:
    symbols = bpe.letters(word)
    tiles, (learned, rules), rows = Tiles(symbols), _rules(bpe.merges), list[Node]()
    story.chapter(t("bpe.encoding"), learned, el("div.bpe-new", tiles.node), sheet := parts.columns())
    is_new = symbols not in bpe.words
    step = story.step(t("bpe.new_word" if is_new else "bpe.old_word", word=word.strip()), "encode")
    step.work(TOKENS, tokens=_spaced(symbols)).runs(STARTING)
    rows.append(row(words_cell(t("bpe.letters")), cell(_spaced(symbols), "text"), len(symbols)))
    for number, (pair, rule) in enumerate(zip(bpe.merges, rules, strict=True), 1):
        before, symbols = symbols, merge(symbols, pair)
        step = story.step(t("bpe.applies" if symbols != before else "bpe.skipped", number=number, a=pair[0], b=pair[1]))
        step.focus(rule).mark("matched" if symbols != before else "unmatched", rule).runs(APPLYING)
        step.work(RULE, a=pair[0], b=pair[1], joined="".join(pair)).work(TOKENS, "tokens", tokens=_spaced(symbols))
        step.ask(t("bpe.ask_length", number=number), answer=len(symbols))
        tiles.light(step, before, pair)
        tiles.join(step, before, symbols)
        if symbols != before:
            rows.append(row(words_cell(f"{number}. {_named(pair)}"), cell(_spaced(symbols), "text"), len(symbols)))
            step.reveal(rows[-1].elements())
    sheet.add(parts.table([t("bpe.merge_heading"), t("bpe.symbols"), "n"], rows))
    _tell_tokens(story, tiles, symbols, bpe.vocabulary)


def _tell_tokens(story: Story, tiles: Tiles, tokens: Symbols, vocabulary: list[str]) -> None:
    unknown = [token for token in dict.fromkeys(tokens) if token not in vocabulary]
    said = t("bpe.unknown", letters=phrase(unknown, 6)) if unknown else t("bpe.all_known")
    step = story.step(
        f"{t('bpe.encoded', count=len(tokens), tokens=_spaced(phrase(tokens, 8).split()))} {said}", "tokens"
    ).runs(ENCODED)
    step.work(TOKENS, "tokens", tokens=_spaced(tokens)).terms(tokens=tiles.letters)
    for token, letters in zip(tokens, tiles.of(tokens), strict=True):
        step.mark("clipped" if token in unknown else "matched", letters)
