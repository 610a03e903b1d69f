"""Word vectors that were set by hand, so that a cosine can be checked by hand.

Each subject has two axes of its own, and a word that is not listed has one. Words of different subjects are therefore
at right angles, and an unlisted word is like itself alone.
"""

from collections.abc import Sequence

import numpy as np

from metrics_core.support.arrays import Floats

SUBJECTS: list[dict[str, tuple[int, int]]] = [
    {"the": (4, 3), "a this": (5, 0), "an that": (12, 5)},
    {"is 있다": (4, 3), "was are": (3, 4), "were seemed": (0, 5)},
    {"film 영화가 영화는": (4, 3), "movie 작품이 작품은": (3, 4), "show play 공연은 공연이": (0, 5)},
    {"good 좋았다": (4, 3), "great 훌륭했다": (3, 4), "excellent 멋졌다": (5, 12), "bad 나빴다": (4, -3)},
    {"very 아주": (4, 3), "really 정말": (3, 4), "truly 매우": (5, 12)},
    {"children 아이가 아이들이": (4, 3), "kids 소아도 꼬마들이": (3, 4), "young 어린": (0, 5)},
    {"love 좋아한다": (4, 3), "adore 사랑한다": (3, 4), "like 즐긴다": (12, 5), "hate 싫어한다": (4, -3)},
    {"big 큰": (4, 3), "large 커다란": (3, 4), "huge 거대한": (5, 12), "small 작은": (4, -3)},
    {"dog dogs 개가 개를": (4, 3), "puppy puppies 강아지가 강아지를 개한테": (3, 4), "cat cats 고양이를": (4, -3)},
    {"rain 비": (4, 3), "downpour 폭우로": (3, 4), "storm 태풍이": (0, 5), "snow 눈": (4, -3)},
    {"match 경기는": (4, 3), "game 시합이": (3, 4)},
    {"cancelled 취소되었다": (4, 3), "off 못했다": (0, 5), "postponed 연기되었다": (3, 4)},
    {"drug 약은": (4, 3), "medicine 약이라고": (3, 4)},
    {"safe 안전하다고": (4, 3), "harmless 안전하지": (3, 4), "risk 위험": (4, -3)},
    {"not 않다고 안": (4, 3), "never": (3, 4), "without 없이": (0, 5)},
    {"morning 아침": (4, 3), "dawn 아침에": (3, 4), "early": (5, 0), "evening 저녁": (4, -3), "night 야간": (3, -4)},
    {"today 오늘": (4, 3), "금일": (3, 4), "yesterday 어제": (4, -3)},
    {"bit 물었다": (4, 3), "bitten 물렸다": (3, 4)},
    {"tied 묶었다": (4, 3), "secured 고정했다": (3, 4)},
    {"reached 닿기": (4, 3), "hit 오기": (0, 5)},
]
"""Words that stand together share a vector."""

PLACES = {
    word: (subject, point)
    for subject, points in enumerate(SUBJECTS)
    for words, point in points.items()
    for word in words.split()
}


def toy_vectors(*texts: Sequence[str]) -> list[Floats]:
    """For each text, a row for each token. Only the axes that these texts use are kept."""
    placed = [[PLACES.get(word, (word, (1,))) for word in text] for text in texts]
    axes = dict.fromkeys((subject, k) for text in placed for subject, point in text for k in range(len(point)))
    column = {axis: at for at, axis in enumerate(axes)}
    tables: list[Floats] = [np.zeros((len(text), len(axes))) for text in texts]
    for table, text in zip(tables, placed, strict=True):
        for row, (subject, point) in zip(table, text, strict=True):
            row[column[subject, 0] :][: len(point)] = point
    return tables
