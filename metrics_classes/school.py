"""The classes that a key opens: all of them for the teacher's, and one for a colleague's."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, insert, select, update

from metrics_classes import backup, tables
from metrics_classes.classroom import Classroom, enrol
from metrics_classes.database import Database
from metrics_classes.keys import Refused, is_the_teachers, matches, new_id, new_key, teaches_the_class
from metrics_classes.records import a_name, now
from metrics_core.tools.files.text import File
from metrics_core.tools.homework.class_list import Student


def teachers_key(database: Database) -> str:
    """For whoever starts the server, who could read the database anyway."""
    if not database.exists:
        return database.first_key
    with database.transaction() as connection:
        return connection.execute(select(tables.school.c.key)).scalar_one()


@dataclass(frozen=True)
class School:
    database: Database
    key: str = field(repr=False)

    def is_teacher(self) -> bool:
        """As against a colleague, who cannot make or delete a class."""
        return secrets.compare_digest(self.key.encode(errors="replace"), teachers_key(self.database).encode())

    def classes(self) -> dict[str, str]:
        """Their names by ID, the newest first."""
        names = {}
        if self.database.exists:
            query = select(tables.classes).where(teaches_the_class(self.key)).order_by(tables.classes.c.made_at.desc())
            with self.database.transaction() as connection:
                names = {row.id: row.name for row in connection.execute(query)}
        if not names and not self.is_teacher():
            raise Refused
        return names

    def classroom(self, class_id: str) -> Classroom:
        return Classroom(self.database, self.key, class_id)

    def make_class(self, name: str, students: Sequence[Student]) -> Classroom:
        name = a_name(name)
        with self._as_teacher() as connection:
            class_id = _new_class(connection, name)
            enrol(connection, class_id, students)
        return self.classroom(class_id)

    def restore(self, file: File) -> Classroom:
        """As a new class, with new keys."""
        if not self.is_teacher():
            raise Refused
        saved = backup.read_class(file)
        with self._as_teacher() as connection:
            class_id = _new_class(connection, a_name(saved.name))
            backup.restore(connection, class_id, saved)
        return self.classroom(class_id)

    def delete_class(self, class_id: str) -> None:
        with self._as_teacher() as connection:
            connection.execute(delete(tables.classes).where(matches(tables.classes.c.id, class_id)))
        self.database.scrub()

    def colleagues_key(self, class_id: str, *, reissue: bool = False) -> str:
        this_class = matches(tables.classes.c.id, class_id)
        with self._as_teacher() as connection:
            if reissue:
                connection.execute(update(tables.classes).where(this_class).values(key=new_key()))
            if not (key := connection.scalar(select(tables.classes.c.key).where(this_class))):
                raise Refused
        return key

    def reissue(self) -> str:
        """A new key for the teacher. This one then opens nothing."""
        with self._as_teacher() as connection:
            connection.execute(update(tables.school).values(key=(key := new_key())))
        return key

    @contextmanager
    def _as_teacher(self) -> Iterator[Connection]:
        with self.database.transaction(creating=self.is_teacher()) as connection:
            if not connection.scalar(select(is_the_teachers(self.key))):
                raise Refused
            yield connection


def _new_class(connection: Connection, name: str) -> str:
    connection.execute(
        insert(tables.classes).values(id=(class_id := new_id()), name=name, key=new_key(), made_at=now())
    )
    return class_id
