"""Which words METEOR may pair at each stage: equal words, equal stems, synonyms."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import chain

from metrics_core.metrics.word_pairs import Finder, Found, Stage, Words, fewest_chunks, pair_from_the_end
from metrics_core.scoring.meaning_settings import MeteorSettings
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Tokens, tokenize_all
from metrics_core.text.stems import start_of_stem, stem_of
from metrics_core.text.wordnet import has_wordnet, senses_of, words_of

MAX_TOKENS = 1_000
"""In one text."""
MAX_POSSIBLE_PAIRS = 50_000


class Matcher:
    """Pairs the words of two texts under some settings."""

    def __init__(self, settings: MeteorSettings) -> None:
        if settings.wordnet != "off" and not has_wordnet():
            raise InputError("needs_wordnet")
        self.settings = settings
        self.stem: Callable[[str], str] = stem_of if settings.match_stems else str
        self._typed: dict[str, list[set[str]]] = defaultdict(list)
        groups = settings.synonyms.replace(",", "").split(";") if settings.synonyms else []
        for words in tokenize_all(groups, settings):
            for stem in (group := set(map(self.stem, words))):
                self._typed[stem].append(group)
        self._seeks, self._offers = cache(self._sought_by), cache(self._offered_by)
        has_synonyms = self._typed or settings.wordnet != "off"
        self._stages: list[Finder] = (
            [_equal, self._same_stem, self._synonyms] if has_synonyms else [_equal, self._same_stem_sparingly]
        )

    def pair(self, candidate: Tokens, reference: Tokens) -> Found:
        if (longest := max(len(candidate), len(reference))) > MAX_TOKENS:
            raise InputError("too_long_for_metric", metric="METEOR", count=longest, limit=MAX_TOKENS)
        ours, theirs = dict(enumerate(candidate)), dict(enumerate(reference))
        if self.settings.alignment == "from-the-end":
            return Found(pair_from_the_end(ours, theirs, self._stages))
        exact = _equal(ours, theirs)
        left = _in_surplus(ours, theirs, exact)
        stages = [exact, *[find(*left) for find in self._stages[1:]]]
        if sum([sum(map(len, stage.values())) for stage in stages]) > MAX_POSSIBLE_PAIRS:
            return Found(pair_from_the_end(ours, theirs, self._stages), gave_up=True)
        return fewest_chunks(stages)

    def _same_stem(self, ours: Words, theirs: Words) -> Stage:
        our_stems, their_stems = list(map(self.stem, ours.values())), list(map(self.stem, theirs.values()))
        if set(our_stems).isdisjoint(their_stems):
            return {}
        return _equal(dict(zip(ours, our_stems, strict=True)), dict(zip(theirs, their_stems, strict=True)))

    def _same_stem_sparingly(self, ours: Words, theirs: Words) -> Stage:
        """If no later stage needs its stem, a word is stemmed only when one on the other side starts like it."""
        starts = set(map(start_of_stem, ours.values())).intersection(map(start_of_stem, theirs.values()))
        if not starts:
            return {}
        return self._same_stem(
            {i: word for i, word in ours.items() if start_of_stem(word) in starts},
            {j: word for j, word in theirs.items() if start_of_stem(word) in starts},
        )

    def _synonyms(self, ours: Words, theirs: Words) -> Stage:
        """Our word may pair with one of theirs that offers a stem or a sense that it seeks."""
        stage, seeks, offers = {}, self._seeks, self._offers
        on_offer = set(chain.from_iterable(map(offers, theirs.values())))
        for i, word in ours.items():
            if wanted := on_offer.intersection(seeks(word)):
                alike = [j for j, other in theirs.items() if not wanted.isdisjoint(offers(other))]
                if partners := [j for j in alike if self.stem(theirs[j]) != self.stem(word)]:
                    stage[i] = partners
        return stage

    def _sought_by(self, word: str) -> tuple[str, ...]:
        stem = self.stem(word)
        sought: set[str] = set()
        if self.settings.wordnet == "words":
            sought.update(senses_of(word))
        elif self.settings.wordnet == "stems":
            sought.update(words_of(senses_of(stem)))
        sought.update(*self._typed.get(stem, ()))
        sought.discard(stem)
        return tuple(sought)  # Thousands of sets would keep the garbage collector busy.

    def _offered_by(self, word: str) -> tuple[str, ...]:
        return (self.stem(word), *senses_of(word)) if self.settings.wordnet == "words" else (self.stem(word),)


def _equal(ours: Words, theirs: Words) -> Stage:
    """Where each of our words stands among theirs."""
    places: dict[str, list[int]] = {}
    for j, word in theirs.items():
        if word in places:
            places[word].append(j)
        else:
            places[word] = [j]
    return {i: places[word] for i, word in ours.items() if word in places}


def _in_surplus(ours: Words, theirs: Words, exact: Stage) -> tuple[Words, Words]:
    """A word goes on to the later stages only if its text has more of it than the other text can pair."""
    surplus: dict[str, int] = {}
    for i, partners in exact.items():
        surplus[ours[i]] = surplus.get(ours[i], -len(partners)) + 1
    return (
        {i: word for i, word in ours.items() if word not in surplus or surplus[word] > 0},
        {j: word for j, word in theirs.items() if word not in surplus or surplus[word] < 0},
    )
