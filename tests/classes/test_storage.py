import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, select

from metrics_classes import backup, tables
from metrics_classes.database import Database, StorageError
from metrics_classes.desk import Desk
from metrics_classes.keys import Refused
from metrics_classes.markbook import Markbook
from metrics_classes.records import now
from metrics_classes.school import School, teachers_key
from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import File
from tests.classes.course import COMPARISON, ESSAY, PENALTY, RIGHT, Course, boxes
from tests.support import ROOT


def test_nothing_is_on_disk_until_the_first_class(tmp_path):
    database = Database(str(file := tmp_path / "data" / "classes.sqlite"))
    school = School(database, teachers_key(database))
    assert school.classes() == {}
    for call in (Desk(database, "0" * 32).seat, lambda: School(database, "0" * 32).make_class("Mine", [])):
        with pytest.raises(Refused):
            call()
    assert list(tmp_path.iterdir()) == []
    school.make_class("NLP", [])
    assert (teachers_key(Database(str(file))), file.stat().st_mode & 0o777) == (school.key, 0o600)


@pytest.mark.parametrize("attempt", range(8))
def test_two_who_open_a_new_file_at_once_both_get_it(tmp_path, attempt):
    together = threading.Barrier(2)

    def key_after_opening(database):
        together.wait()
        with database.transaction(creating=True):
            pass
        return teachers_key(database)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(key_after_opening, [Database(str(tmp_path / "new.sqlite")) for _ in range(2)])
    assert first == second


def test_the_revisions_make_the_tables_and_replicas_share_the_teachers_key(address):
    replicas = [Database(address) for _ in range(3)]
    first = replicas[0]
    with first.transaction(creating=True) as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    assert set(map(teachers_key, replicas)) == {first.first_key}
    with first.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(StorageError, match="later release"):
        teachers_key(Database(address))


def test_a_stored_database_opens_with_the_links_that_were_given_out(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "classes.sqlite")) as connection:
        connection.executescript((ROOT / "tests/core/stored/classes-v1.sql").read_text(encoding="utf-8"))
    database = Database(str(file))
    assert list(School(database, "94f9e306c9095e8754f80f2e3480d0f5").classes().values()) == ["NLP 101"]
    ann, minsu = (
        Desk(database, key) for key in ("e744ed3290babdb6f451a1891f2db353", "04505c434890990d947b14fdc389f1f0")
    )
    [homework] = ann.seat().titles
    paper = ann.paper(homework)
    # The penalty's 3 points, none for the comparison, and half of the essay's 4.
    assert (paper.earned, paper.zone, paper.receipts[0].code) == (5, "Asia/Seoul", "CT8X-ATEZ")
    assert minsu.paper(homework).tasks[0].draft == {"c": "8"}


def test_a_full_disk_gives_no_receipt_and_keeps_the_draft(tmp_path, caplog):
    course = Course(database := Database(str(tmp_path / "classes.sqlite")))
    book, desk = course.set(ESSAY), course.desks[0]
    turn, essay = desk.paper(book.id).tasks[0].turn, {(0, "written"): "긴 글 " * 1_200}
    desk.save_draft(turn, essay)

    def fill(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.

    event.listen(database.engine, "checkout", fill)
    with pytest.raises(StorageError, match="disk is full"):
        desk.hand_in(turn, essay)
    paper = desk.paper(book.id)
    assert (paper.receipts, paper.tasks[0].draft) == ([], {"written": essay[0, "written"]})
    assert "full" in caplog.text and desk.key not in caplog.text
    assert Desk(Database(str(database.file)), desk.key).hand_in(turn, essay).code


def test_a_stopped_database_gives_no_receipt_and_is_found_again(postgres):
    course = Course(Database(postgres.new_database()))
    book, desk = course.set(), course.desks[0]
    turn = desk.paper(book.id).tasks[0].turn
    postgres.stop()
    try:
        with pytest.raises(StorageError, match="cannot be reached"):
            desk.hand_in(turn, boxes(RIGHT[0]))
    finally:
        postgres.start()
    assert [desk.hand_in(turn, boxes(RIGHT[0]))] == book.board().results[0].receipts


def test_a_class_is_saved_restored_elsewhere_and_deleted_for_good(course, tmp_path):
    book = course.set(PENALTY, COMPARISON, ESSAY, due=now(), zone="Asia/Seoul")
    course.hand_in(book, 0, RIGHT[0], {"higher": "A"}, {"written": "Zebras."})
    course.desks[1].save_draft(course.desks[1].paper(book.id).tasks[0].turn, {(0, "c"): "8"})
    book.override(course.students[0].id, 2, 0.5, "Half.")
    book.extend(course.students[1].id, now())
    saved = backup.class_file(course.room)
    secrets = [course.school.key, course.school.colleagues_key(course.room.id), *(desk.key for desk in course.desks)]
    assert [key for key in secrets if key.encode() in saved] == []

    elsewhere = Database(str(tmp_path / "elsewhere.sqlite"))
    for school in (School(elsewhere, teachers_key(elsewhere)), course.school):
        room = school.restore(File("class.json", saved))
        assert backup.class_file(room) == saved
        assert [result.total for result in Markbook(room, room.homework()[0].id).board().results] == [5, 0, 0]
        school.delete_class(room.id)
    assert [file for file in tmp_path.glob("elsewhere*") if b"Zebras" in file.read_bytes()] == []
    course.school.delete_class(course.room.id)
    with course.database.transaction() as connection:
        left = [
            name
            for name, table in tables.metadata.tables.items()
            if connection.scalar(select(func.count()).select_from(table))
        ]
    assert left == ["school"]


def test_a_damaged_class_file_restores_nothing(tmp_path):
    course = Course(Database(str(tmp_path / "classes.sqlite")))
    course.hand_in(course.set(), 0, RIGHT[0])
    saved = backup.class_file(course.room).decode()
    edits = [('"student":"007"', '"student":"x"'), ('"work":[[0,0', '"work":[[0,7'), ('"UTC"', '"Mars"'), ("{", "")]
    for old, new in [*edits, ('"version":1', '"version":2'), ('"008"', '"007"')]:
        assert old in saved
        with pytest.raises(InputError):
            course.school.restore(File("class.json", saved.replace(old, new).encode()))
    assert (len(course.school.classes()), json.loads(saved)["name"]) == (1, "NLP 101")
