"""A window slides over the corpus, counts pile up behind each context, and then they become shares."""

from collections import Counter
from collections.abc import Mapping, Sequence

from metrics_core.language_models.language_model import NgramModel, markov_context
from metrics_core.language_models.next_token import START
from metrics_core.support.ratio import Ratio
from metrics_core.text.ngrams import Ngram, ngrams
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import conditional
from metrics_ui.scenes.estimates import COUNTED, work_counted
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.tape import Tape

MOST_SENTENCES, MOST_TOKENS, MOST_SLIDES = 5, 20, 8
PADDING, FORGETTING = line(markov_context, "START"), line(markov_context, "return")


class Tally:
    """A strip for each context, with a block for each word that has followed it."""

    def __init__(self) -> None:
        self.heading = [el("span.label", t("language-model.context_h")), el("span.label", t("language-model.followed"))]
        self.node = parts.scroller("div.tally", self.heading)
        self.contexts: dict[Ngram, Node] = {}
        self.blocks: dict[Ngram, Node] = {}
        self._strips: dict[Ngram, Node] = {}
        self._labels: dict[Ngram, Node] = {}

    def write(self, step: Step, gram: Ngram, label: Child) -> None:
        context = gram[:-1]
        if context not in self._strips:
            self.contexts[context] = el("span", " ".join(context) or "–", dir="auto")
            self._strips[context] = el("div.strip")
            self.node.add(self.contexts[context], self._strips[context])
            step.show(self.contexts[context], self._strips[context])
        if gram in self.blocks:
            step.hide(self._labels[gram])
        else:
            self.blocks[gram] = el("span.share", el("bdi", gram[-1]), " ")
            self._strips[context].add(self.blocks[gram])
            step.show(self.blocks[gram])
        self._labels[gram] = el("b", label)
        self.blocks[gram].add(self._labels[gram])
        step.show(self._labels[gram])

    def scale(self, step: Step, counts: Mapping[Ngram, int]) -> None:
        """The busiest context fills its strip."""
        totals = Counter[Ngram]()
        for gram, count in counts.items():
            totals[gram[:-1]] += count
        longest = max([3, *totals.values()])
        for gram, count in counts.items():
            step.move(self.blocks[gram], size=count / longest)


def tell_counting(story: Story, model: NgramModel, corpus: Sequence[str]) -> None:
    n, ends = model.order, (model.end,) * model.settings.end_symbols(model.order)
    sentences = model.tokenize_all(corpus[:MOST_SENTENCES])[:MOST_SENTENCES]
    lines = [((START,) * (n - 1) + tokens + ends)[:MOST_TOKENS] for tokens in sentences]
    tape, tally, counts = Tape(model, lines), Tally(), Counter[Ngram]()
    story.chapter(t("language-model.counts"), tape.node, tally.node)
    step = story.step(t("language-model.padding", starts=n - 1, ends=len(ends))).work(COUNTED).runs(PADDING)
    step.reveal(tally.heading)
    for words, tokens in zip(tape.words, lines, strict=True):
        step.focus(word for word, token in zip(words, tokens, strict=True) if token in (START, model.end))
    if tape.unknown:
        caption = t("language-model.rare", word=next(iter(tape.unknown)), least=model.settings.min_count)
        tape.strike(story.step(caption, inserted=True))

    whole_lines = sum(bool(model.tokenize(text)) for text in corpus[:MOST_SENTENCES])
    for at, words in enumerate(tape.words):
        grams = ngrams(model.as_known(lines[at]), n)
        slides = [[start] for start in range(len(grams))]
        for starts in slides if not at and len(grams) <= MOST_SLIDES else [list(range(len(grams)))]:
            counts.update(added := [grams[start] for start in starts])
            top = max(added, key=counts.__getitem__)
            values = {"number": at + 1, "n": n, "added": len(added), "gram": " ".join(top), "count": counts[top]}
            caption = t("language-model.slide" if len(added) == 1 else "language-model.sentence_adds", **values)
            step = story.step(caption, inserted=starts[-1] < len(grams) - 1 or at >= whole_lines)
            tape.frame(step, at, starts[0], starts[-1] + n)
            for gram in dict.fromkeys(added):
                tally.write(step, gram, str(counts[gram]))
            tally.scale(step, counts)
            step.work(COUNTED, "count", count=counts[top]).runs(FORGETTING).focus(tally.blocks[g] for g in set(added))
            end = starts[added.index(top)] + n - 1
            step.terms(word=words[end], context=[words[end - n + 1 : end], tally.contexts[top[:-1]]])
            step.terms(count=tally.blocks[top])
        for start, gram in enumerate(grams):
            story.point(tally.blocks[gram], words[start : start + n])
    if counts:
        _tell_shares(story, model, tally, counts)


def _tell_shares(story: Story, model: NgramModel, tally: Tally, so_far: Counter[Ngram]) -> None:
    seen = model.evidence(model.encoded(list(so_far)))
    shares = {gram: Ratio(int(seen.count[at]), int(seen.context_count[at])) for at, gram in enumerate(so_far)}
    example = next((gram for gram in shares if float(shares[gram]) < 1), next(iter(shares)))
    name, (count, total) = (
        conditional(example[-1], example[:-1]),
        (shares[example].numerator, shares[example].denominator),
    )
    is_whole = int(model.counts.levels[-1].counts.sum()) == so_far.total()
    key = "language-model.shares" if is_whole else "language-model.shares_of_all"
    step = story.step(t(key, name=name, value=ratio(shares[example])), inserted=True)
    for gram, share in shares.items():
        divisor = el("span", f"/{number(share.denominator)}")
        tally.write(step.reveal(divisor), gram, [number(share.numerator), divisor])
        step.move(tally.blocks[gram], size=float(share))
    step.focus(tally.blocks[example]).terms(count=tally.blocks[example], context_count=tally.contexts[example[:-1]])
    if is_whole:
        step.ask(t("language-model.ask_factor", name=name), answer=ratio(shares[example]))
    work_counted(step, count, total)

    head = [t(f"language-model.{key}") for key in ("context", "word", "count", "context_count", "share")]
    cells = {gram: [cell(int(s.numerator)), cell(int(s.denominator)), cell(ratio(s))] for gram, s in shares.items()}
    rows = {gram: row(words_cell(gram[:-1] or "–"), words_cell(gram[-1]), *cells[gram]) for gram in shares}
    story.panel(parts.table(head, rows.values()))
    step = story.step(t("language-model.the_table", n=model.order), inserted=True).focus(rows[example])
    step.terms(count=cells[example][0], context_count=cells[example][1], probability=cells[example][2])
