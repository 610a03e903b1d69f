"""Inputs that several tests share."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import strategies as st

from metrics_core.downloads import hub
from metrics_core.support.messages import InputError

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

PAPINENI_REFERENCES = [
    "It is a guide to action that ensures that the military will forever heed Party commands.",
    "It is the guiding principle which guarantees the military forces always being under the command of the Party.",
    "It is the practical guide for the army always to heed the directions of the party.",
]
PAPINENI_FIRST = "It is a guide to action which ensures that the military always obeys the commands of the party."
PAPINENI_SECOND = "It is to insure the troops forever hearing the activity guidebook that party direct."
MARKUP = "<s> <img src=x> $x$ **a** a|b :smile: `c` -> [l](u)"

sentences = st.lists(st.sampled_from(["a", "b", "c", "d", "longerword", "longerwork"]), min_size=1, max_size=12).map(
    " ".join
)

_PIECES = [
    *[
        "the",
        "The",
        "cat",
        "skies",
        "running",
        "it's",
        "it’s",
        "well-lit",
        "3.5",
        "1,200-odd",
        "2024.",
        "internationalization",
    ],
    *[
        "학생이",
        "책을",
        "한글",
        "\u1112\u1161\u11ab",
        "今天",
        "雨",
        "é",
        "e\u0301",
        "ΟΔΟΣ",
        "İ",
        "ß",
        "नमस्ते",
        "مرحبا",
        "😀",
    ],
    *["&amp;", "&quot;", "(hi)", "“", "”", "…", "—", ".", ",", "-", "!", "$", "<s>", "1", "\x00", "\u200b", "\ufeff"],
    *[" "] * 25,
    *["\n", "\n", "\t", "\r", "\xa0", "\u2028", "\u3000", "\x1c", "\x85"],
]
awkward = st.lists(st.sampled_from(_PIECES) | st.sampled_from(_PIECES[:4] + [" "] * 4), max_size=25).map("".join)
awkward_references = st.lists(awkward.filter(str.strip), min_size=1, max_size=3)


def shared_file(name):
    if not (SHARED / name).exists():
        missing(f"the public material in ../shared is absent ({name})")
    return SHARED / name


def shared_lines(name):
    return shared_file(f"data/{name}").read_text(encoding="utf-8").removesuffix("\n").split("\n")


def published_cases(*topics):
    cases = json.loads(shared_file("cases/textbook.json").read_text(encoding="utf-8"))
    chosen = {case["id"]: case for case in cases if case["topic"] in topics}
    assert chosen
    return chosen


def agrees(value, published):
    """Whether a value is the published fraction, or rounds to the published digits."""
    if "/" in published:
        above, below = map(int, published.split("/"))
        return float(value) == pytest.approx(above / below)
    decimals = min(len(published.partition(".")[2]), 12)
    return abs(float(value) - float(published)) <= 0.5 * 10**-decimals


def missing(reason):
    """Skips on a developer's machine, and fails in CI, which must have everything."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def fetched(name, files=hub.MODEL_FILES):
    try:
        return hub.fetch(name, files)
    except InputError:
        return missing(f"{name} cannot be downloaded")
