"""The steps of an n-gram probability, of a sentence's perplexity and of beam search, and how each goes wrong."""

import math
from dataclasses import dataclass

from metrics_core.language_models.decoding import Search, beam_search, exhaustive_search, greedy_search
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import END, START
from metrics_core.language_models.table import END_SYMBOLS, TableModel
from metrics_core.support.messages import InputError
from metrics_core.support.numerals import whole_if_digits
from metrics_core.text.numbering import Tokens
from metrics_core.tools.homework.chain_sheet import product_steps
from metrics_core.tools.homework.sheet import Sheet, Step, Value, fixed


@dataclass(frozen=True)
class Conditional:
    """P(last token | the others)."""

    model: NgramModel
    gram: Tokens

    @classmethod
    def of(cls, written: str, corpus: tuple[str, ...], smoothing: str, **settings: object) -> "Conditional":
        probe = NgramModel(corpus, 1, padding="start")
        gram = tuple(
            token for word in written.split() for token in ((word,) if word in (START, END) else probe.tokenize(word))
        )
        if not gram:
            raise InputError("no_words")
        return cls(NgramModel(corpus, len(gram), smoothing, "textbook", **settings), gram)


def conditional_sheet(asked: Conditional) -> Sheet:
    model, k = asked.model, asked.model.added
    seen, word = (model.evidence(model.encoded([gram])) for gram in (asked.gram, asked.gram[-1:]))
    words = len(model.spellings) - 3
    tokens = float(model.counts.levels[0].counts[3:].sum())

    def estimate(added_above: float, size: str | None) -> Step:
        def formula(value: Value) -> float:
            below = value("context_count") + added_above * (value(size) if size else 1)
            return (value("ngram_count") + added_above) / below if below else 0

        return Step(formula)

    context_slips = {
        "divided_by_word_count": fixed(word.count[0]),
        "divided_by_corpus_size": fixed(tokens),
        "divided_by_corpus_size/with end symbols": fixed(word.context_count[0]),
    }
    steps = {
        "ngram_count": Step(fixed(seen.count[0]), kind="count"),
        "context_count": Step(fixed(seen.context_count[0]), context_slips, "count"),
    }
    if not k:
        return Sheet(steps | {"conditional": estimate(0, None)})
    size_slips = {f"other_vocabulary/{extra}": fixed(words + extra) for extra in range(4)} | {
        "tokens_as_vocabulary": fixed(tokens)
    }
    slips = {"no_smoothing": estimate(0, None).formula, "vocabulary_not_added": estimate(k, None).formula}
    steps["vocabulary_size"] = Step(fixed(len(model.vocabulary)), size_slips, "count")
    return Sheet(steps | {"conditional": Step(estimate(k, "vocabulary_size").formula, slips)})


def perplexity_sheet(model: NgramModel, sentence: str) -> Sheet:
    chain = model.chain(sentence)
    factors = {f"factor{at}": Step(fixed(float(factor.probability))) for at, factor in enumerate(chain.factors, 1)}
    steps, words = factors | product_steps(list(factors)), list(factors)[:-1]
    for name, formula in (("probability", lambda value: math.prod(map(value, words))), ("n", fixed(len(words)))):
        steps[name] = Step(steps[name].formula, {**steps[name].slips, "no_end_symbol": formula}, steps[name].kind)
    return Sheet(steps)


@dataclass(frozen=True)
class Searched:
    model: TableModel
    beam: Search

    @classmethod
    def of(cls, width: str, table: tuple[str, ...]) -> "Searched":
        model = TableModel.parse(table)
        return cls(model, beam_search(model, whole_if_digits(width)))


def beam_sheet(asked: Searched) -> Sheet:
    model, best = asked.model, asked.beam.best
    greedy, exhaustive = greedy_search(model).best, exhaustive_search(model).best
    named = {"greedy_not_beam": greedy, "no_pruning": exhaustive}
    equally_good = [found for found in asked.beam.results if math.isclose(found.probability, best.probability)]

    def judge(written: str) -> tuple[bool, float, tuple[str, ...]]:
        words = " ".join(
            word for word in written.replace(",", " ").split() if word.lower() not in {START, *END_SYMBOLS}
        )

        def is_written(tokens: Tokens) -> bool:
            return model.text(tokens).casefold() == words.casefold()

        endings = [found for found in exhaustive_search(model).results if is_written(found.tokens)]
        causes = tuple(code for code, found in named.items() if is_written(found.tokens))
        return (
            any(is_written(found.tokens) for found in equally_good),
            endings[0].probability if endings else math.nan,
            causes,
        )

    own = {code: fixed(found.probability) for code, found in named.items()}
    return Sheet(
        {
            "greedy_probability": Step(fixed(greedy.probability), {"added_probabilities": fixed(sum(greedy.factors))}),
            "output": Step(fixed(best.probability), kind="words", judge=judge, words=" ".join(best.tokens)),
            "beam_probability": Step(
                lambda value: value("output"), own | {"added_probabilities": fixed(sum(best.factors))}
            ),
        }
    )
