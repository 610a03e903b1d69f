"""What a learner has done. It lives in their browser, one fact to a key, so that two tabs never undo each other."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import dataclass
from typing import Literal

from metrics_core.support.messages import InputError, excerpt
from metrics_core.support.rules import validated
from metrics_core.tools.homework.mistakes import Miscount
from metrics_ui.course import PATH, TAUGHT
from metrics_ui.study import quiz

PREFIX = "progress/"
MAX_FILE_BYTES = 1_000_000
MOST_EXERCISES_KEPT = 300
RECENT_EXERCISES = 12
"""A mistake recurs if it was made in two of this many."""

Outcome = Literal["tried", "solved", "shown"]


@dataclass(frozen=True)
class Exercise:
    topic: str
    name: str
    outcome: str
    causes: tuple[str, ...]
    order: int


@dataclass(frozen=True)
class SavedProgress:
    format: Literal["metrics-lab-progress"]
    version: Literal[1]
    facts: dict[str, str]


@dataclass(frozen=True)
class Progress:
    """The keys are in docs/learners.md. assets/site/progress.js writes those that need no server."""

    store: MutableMapping[str, str]

    def _facts(self, kind: str = "") -> dict[str, str]:
        start = PREFIX + kind
        return {key.removeprefix(start): value for key, value in self.store.items() if key.startswith(start)}

    @property
    def is_empty(self) -> bool:
        return not self._facts()

    def visit(self, lesson: str) -> None:
        self.store[f"{PREFIX}last"] = lesson

    def meet_challenge(self, lesson: str) -> None:
        self.store[f"{PREFIX}lesson/{lesson}/challenge"] = "1"

    def has_met_challenge(self, lesson: str) -> bool:
        return f"{PREFIX}lesson/{lesson}/challenge" in self.store

    def right_answers(self, lesson: str) -> int:
        return sum(
            f"{PREFIX}lesson/{lesson}/question/{at + 1}" in self.store for at in range(len(quiz.questions(lesson)))
        )

    def is_done(self, lesson: str) -> bool:
        """It was stepped to its end, or all its questions were answered."""
        answered = 0 < self.right_answers(lesson) == len(quiz.questions(lesson))
        return answered or f"{PREFIX}lesson/{lesson}/stepped" in self.store

    @property
    def resume_at(self) -> str | None:
        """The lesson last opened or, if that is done, the next on the path that is not."""
        last = self.store.get(f"{PREFIX}last", "")
        ahead = PATH[PATH.index(last) :] if last in PATH else (last,) if last in TAUGHT else ()
        return next((lesson for lesson in (*ahead, *PATH) if not self.is_done(lesson)), None)

    def exercises(self) -> list[Exercise]:
        """The earliest first."""
        return sorted(self._exercises(), key=lambda exercise: exercise.order)

    def _exercises(self) -> Iterator[Exercise]:
        for key, value in self._facts("exercise/").items():
            match key.split("/"), value.split():
                case [topic, name], [order, outcome, *causes] if order.isdecimal() and len(order) < 10:
                    yield Exercise(topic, name, outcome, tuple(causes), int(order))

    def note_exercise(self, topic: str, name: str, outcome: Outcome, causes: Iterable[str] = ()) -> None:
        """Once it is solved or shown, that stands. A cause counts once, however often the exercise is checked."""
        earlier = self.exercises()
        new = Exercise(topic, name, "tried", (), earlier[-1].order + 1 if earlier else 1)
        known = next((one for one in earlier if (one.topic, one.name) == (topic, name)), new)
        if known.outcome == "tried":
            noted = [str(known.order), outcome, *dict.fromkeys([*known.causes, *causes])]
            self.store[f"{PREFIX}exercise/{topic}/{name}"] = " ".join(noted)
        for old in [one for one in earlier if one.topic == topic][:-MOST_EXERCISES_KEPT]:
            del self.store[f"{PREFIX}exercise/{topic}/{old.name}"]

    def likeliest(self, causes: Iterable[str]) -> list[str]:
        """Of the causes that fit an answer, one that this learner has lately shown, or else the first."""
        habits = {cause for exercise in self.exercises()[-RECENT_EXERCISES:] for cause in exercise.causes}
        habits.discard(Miscount.code)  # It fits too many answers to be taken for a habit.
        return sorted(causes, key=lambda cause: cause not in habits)[:1]

    def record(self, topic: str) -> tuple[int, int]:
        """How many exercises were solved, and how many tried."""
        outcomes = [exercise.outcome for exercise in self._exercises() if exercise.topic == topic]
        return outcomes.count("solved"), len(outcomes)

    def recurring_mistakes(self) -> list[tuple[str, str, int]]:
        """Each cause, the topic in which it was last made, and in how many recent exercises; the commonest first.

        Two exercises of that topic solved without it since then put it to rest.
        """
        recent = self.exercises()[-RECENT_EXERCISES:]
        latest = {cause: exercise for exercise in recent for cause in exercise.causes}
        found = []
        for cause, count in Counter(cause for exercise in recent for cause in exercise.causes).most_common():
            last = latest[cause]
            since = [
                one for one in recent if one.order > last.order and (one.topic, one.outcome) == (last.topic, "solved")
            ]
            if count > 1 and len(since) < 2:
                found.append((cause, last.topic, count))
        return found

    def to_file(self) -> bytes:
        return json.dumps({"format": "metrics-lab-progress", "version": 1, "facts": self._facts()}, indent=1).encode()

    def restore(self, name: str, data: bytes) -> None:
        """Adds to what is here, so that two devices' progress can be joined."""
        refusal = InputError("bad_progress_file", name=excerpt(name))
        try:
            saved = json.loads(data) if len(data) <= MAX_FILE_BYTES else None
        except (ValueError, RecursionError):
            raise refusal from None
        for key, value in validated(SavedProgress, saved, lambda _: refusal).facts.items():
            self.store.setdefault(PREFIX + key, value)

    def clear(self) -> None:
        for key in self._facts():
            del self.store[PREFIX + key]
