"""METEOR's pairing of words: as many as possible at each stage in turn, and in as few chunks as possible.

Word i of the candidate may pair with word j of the reference if `stage[i]` lists j. There is one such table for
equal words, one for equal stems and one for synonyms.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Pair = tuple[int, int]
Pairs = dict[Pair, int]
"""Each pair, with the number of the stage that made it."""
Stage = dict[int, list[int]]
Words = dict[int, str]
"""A text's words that are still free, by their places."""
Finder = Callable[[Words, Words], Stage]

SEARCH_LIMIT = 200_000
"""How many joins the search may look at. Finding the fewest chunks is NP-hard, so it has to stop somewhere."""


def pair_words(stages: Sequence[Stage], given: Pairs) -> Pairs:
    """Adds to the pairs that are given."""
    pairs = dict(given)
    for number, stage in enumerate(stages):
        if not stage:
            continue
        paired = {i for i, _ in pairs}
        taken = {j for _, j in pairs}
        partners: dict[int, int] = {}
        for i in reversed(list(stage)):
            if i not in paired:
                _seat(i, stage, partners, taken)
        for j, i in partners.items():
            pairs[i, j] = number
    return pairs


def _seat(i: int, stage: Stage, partners: dict[int, int], taken: set[int]) -> None:
    """Gives word i the last free partner or, failing that, one whose own partner can move to another."""
    if (last := stage[i][-1]) not in taken and last not in partners:
        partners[last] = i
        return
    moves: list[tuple[int, dict[int, int]]] = [(i, {})]
    tried = set()
    for word, made in moves:
        for j in reversed(stage[word]):
            if j in taken or j in tried:
                continue
            if j not in partners:
                partners |= made | {j: word}
                return
            tried.add(j)
            moves.append((partners[j], made | {j: word}))


def pair_from_the_end(ours: Words, theirs: Words, stages: Sequence[Finder]) -> Pairs:
    """NLTK's way, with no search: each word, from the last, takes the last free partner and keeps it."""
    pairs = {}
    for number, find in enumerate(stages):
        for i, partners in reversed(find(ours, theirs).items()):
            for j in reversed(partners):
                if j in theirs:
                    pairs[i, j] = number
                    del ours[i], theirs[j]
                    break
    return pairs


class Found(NamedTuple):
    pairs: Pairs
    gave_up: bool = False
    """The search stopped early, so there may be a pairing with fewer chunks."""


def fewest_chunks(stages: Sequence[Stage]) -> Found:
    """The join (i, j) is the pairs (i, j) and (i + 1, j + 1), and saves a chunk. So we look for the most joins."""
    possible = {(i, j): number for number, stage in enumerate(stages) for i in stage for j in stage[i]}
    joins = [(i, j) for i, j in possible if (i + 1, j + 1) in possible]
    plain = pair_words(stages, {})
    if all((i, j) in plain and (i + 1, j + 1) in plain for i, j in joins):
        return Found(plain)

    def with_joins(chosen: Iterable[Pair]) -> Pairs | None:
        """None if they would cost any stage a pair."""
        pairs = pair_words(stages, {pair: possible[pair] for pair in _pairs_in(chosen)})
        return pairs if sorted(pairs.values()) == sorted(plain.values()) else None

    exact = {(i, j) for i, j in joins if possible[i, j] == possible[i + 1, j + 1] == 0}
    safe, contested = _split(joins, exact)
    first = _greedy(contested)
    if (best := with_joins(safe + first)) is None:
        first = _greedy([join for join in contested if join in exact])
        best = with_joins(safe + first) or plain
    return _improved(best, len(first), contested, lambda chosen: with_joins(safe + chosen), len(possible))


def _improved(
    best: Pairs, most: int, joins: list[Pair], pairs_with: Callable[[list[Pair]], Pairs | None], cost_of_pairing: int
) -> Found:
    """Branch and bound: take the next join or leave it, unless what remains cannot beat the `most` that `best` has."""
    looked_at, branches = 0, [(list[Pair](), joins)]
    while branches:
        chosen, rest = branches.pop()
        if len(chosen) + min(len({i for i, _ in rest}), len({j for _, j in rest})) <= most:
            continue
        looked_at += len(rest) or cost_of_pairing
        if looked_at > SEARCH_LIMIT:
            return Found(best, gave_up=True)
        if rest:
            join, *others = rest
            branches.append((chosen, others))
            branches.append(([*chosen, join], [other for other in others if _agree(join, other)]))
        elif better := pairs_with(chosen):
            best, most = better, len(chosen)
    return Found(best)


def _pairs_in(joins: Iterable[Pair]) -> set[Pair]:
    return {pair for i, j in joins for pair in ((i, j), (i + 1, j + 1))}


def _agree(a: Pair, b: Pair) -> bool:
    """Two joins can both be made if they lie on one diagonal, or share no word."""
    down, across = a[0] - b[0], a[1] - b[1]
    return down == across or (abs(down) > 1 and abs(across) > 1)


def _split(joins: list[Pair], exact: set[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Those of equal words that no other join wants, and the others, with the longest runs first."""
    pairs = _pairs_in(joins)
    in_candidate, in_reference = Counter(i for i, _ in pairs), Counter(j for _, j in pairs)
    alone = {(i, j) for i, j in pairs if in_candidate[i] == in_reference[j] == 1}
    safe = {(i, j) for i, j in exact if (i, j) in alone and (i + 1, j + 1) in alone}
    run: dict[Pair, int] = {}
    for i, j in sorted(joins, reverse=True):
        run[i, j] = 1 + run.get((i + 1, j + 1), 0)
    for i, j in reversed(run):
        run[i, j] = run.get((i - 1, j - 1), run[i, j])
    return list(safe), sorted((join for join in joins if join not in safe), key=run.__getitem__, reverse=True)


def _greedy(joins: list[Pair]) -> list[Pair]:
    """Each join in turn, if its words are still free for it."""
    chosen, across, back = [], dict[int, int](), dict[int, int]()
    for i, j in joins:
        if all(across.get(i + k, j + k) == j + k and back.get(j + k, i + k) == i + k for k in (0, 1)):
            chosen.append((i, j))
            across |= {i: j, i + 1: j + 1}
            back |= {j: i, j + 1: i + 1}
    return chosen
