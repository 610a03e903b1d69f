"""Claiming a place on the list with the code that the teacher shows in the lecture."""

import math
import re
import threading
import time
from collections import deque
from dataclasses import dataclass, field

from sqlalchemy import select, update

from metrics_classes import tables
from metrics_classes.database import Database
from metrics_classes.records import MAX_NAME, now
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.homework.class_list import ClassList, Student
from metrics_core.tools.homework.headings import plain

SECONDS_REMEMBERED = 30
WRONG_TRIES = {"visitor": 5, "address": 60}
"""Allowed in that time. A whole lecture hall may share one address."""


@dataclass
class Door:
    """It remembers wrong tries in memory, so keep one for the whole process."""

    database: Database
    _wrong: deque[tuple[float, dict[str, str]]] = field(default_factory=deque)
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock)

    def claim(self, code: str, student_number: str, *, visitor: str, address: str) -> str:
        """The student's key, which is given out once."""
        who = {"visitor": visitor, "address": address}
        with self._one_at_a_time:
            self._refuse_if_hasty(who)
            try:
                return self._claim(code, student_number[:MAX_NAME].strip())
            except InputError as error:
                if error.code in ("wrong_join_code", "not_in_this_class"):
                    self._wrong.append((time.monotonic(), who))
                raise

    def _refuse_if_hasty(self, who: dict[str, str]) -> None:
        forgotten = time.monotonic() - SECONDS_REMEMBERED
        while self._wrong and self._wrong[0][0] <= forgotten:
            self._wrong.popleft()
        for name, allowed in WRONG_TRIES.items():
            times = [at for at, other in self._wrong if other[name] == who[name]]
            if len(times) >= allowed:
                raise InputError("too_many_tries", seconds=math.ceil(times[-allowed] - forgotten))

    def _claim(self, typed_code: str, typed_number: str) -> str:
        classes, students = tables.classes, tables.students
        letters = re.sub("[^a-z0-9]", "", plain(typed_code)).upper()
        if not self.database.exists:
            raise InputError("wrong_join_code")
        with self.database.transaction() as connection:
            is_open = (classes.c.join_code == f"{letters[:4]}-{letters[4:]}") & (classes.c.join_until > now())
            if not (class_id := connection.scalar(select(classes.c.id).where(is_open))):
                raise InputError("wrong_join_code")
            listed = ClassList(map(Student, connection.scalars(select(students.c.number).filter_by(class_id=class_id))))
            # Only by ID: a classmate's name is too easy to know.
            if not (student := listed.with_id(typed_number) or listed.with_number(typed_number)):
                raise InputError("not_in_this_class", typed=excerpt(typed_number))
            unclaimed = update(students).filter_by(class_id=class_id, number=student.id, claimed_at=None)
            key: str | None = connection.scalar(unclaimed.values(claimed_at=now()).returning(students.c.key))
        if not key:
            raise InputError("place_taken")
        return key
