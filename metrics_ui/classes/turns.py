"""How a student's form names its boxes and buttons.

Each name holds its turn, so that what comes late, from a slow network or a second tab, cannot pass for a later attempt.
"""

import re
from collections.abc import Mapping

from metrics_classes.papers import Turn
from metrics_core.tools.homework.columns import Box

_TURN = r"([0-9]{1,9})\.(-?[0-9]{1,3})\.([0-9]{1,3})"


def action_of(turn: Turn) -> str:
    return f"{turn.edition}.{turn.part}.{turn.attempt}"


def prefix_of(turn: Turn, question: int) -> str:
    return f"{action_of(turn)}/{question}/"


def turn_in(action: str, homework: str) -> Turn | None:
    found = re.fullmatch(_TURN, action)
    return Turn(homework, *map(int, found.groups())) if found else None


def by_turn(texts: Mapping[str, str], homework: str) -> dict[Turn, dict[Box, str]]:
    answers: dict[Turn, dict[Box, str]] = {}
    for name, text in texts.items():
        found = re.fullmatch("([^/]+)/([0-9]{1,3})/(.+)", name, re.DOTALL)
        if found and (turn := turn_in(found[1], homework)):
            answers.setdefault(turn, {})[int(found[2]), found[3]] = text
    return answers
