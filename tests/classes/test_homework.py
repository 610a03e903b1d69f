from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from metrics_classes import marking
from metrics_classes.desk import Desk
from metrics_classes.records import now, on_the_clock
from metrics_core.support.messages import InputError
from metrics_core.tools.homework.assignments import Item
from metrics_core.tools.homework.class_list import Student
from tests.classes.course import COMPARISON, ESSAY, PENALTY, RIGHT, Course, boxes, penalty, question


def test_a_quiz_from_draft_to_feedback(course):
    book, desk = course.set(PENALTY, COMPARISON, ESSAY), course.desks[0]
    turn = desk.paper(book.id).tasks[0].turn
    desk.save_draft(turn, {(0, "c"): "4"})
    Desk(course.database, desk.key).save_draft(turn, {(0, "r"): "6", (2, "written"): "짧으면\0"})
    assert [task.draft for task in desk.paper(book.id).tasks] == [{"c": "4", "r": "6"}, {}, {"written": "짧으면\ufffd"}]
    with pytest.raises(InputError, match="empty"):
        desk.hand_in(turn, {(0, "c"): " "})

    receipt = desk.hand_in(turn, boxes(RIGHT[0] | {"bp": "1"}, {"higher": "b"}, {"written": "Short is easy."}))
    [held] = book.board().held
    book.settle(held.student.id, held.attempt, held.step, 0.75, "Say why.")
    book.override(held.student.id, 1, None, "Good.")
    paper = desk.paper(book.id)
    assert (paper.is_done, paper.receipts, paper.earned) == (True, [receipt], None)
    assert {(task.earned, task.comment, task.handed_in[0].feedback) for task in paper.tasks} == {(None, "", None)}

    book.release()
    paper = desk.paper(book.id)
    assert [task.earned for task in paper.tasks] == [2, 1, 3]
    assert "no_brevity_penalty" in paper.tasks[0].handed_in[0].feedback.checked["bp"].causes
    assert (paper.tasks[2].handed_in[0].feedback.settled["written"].comment, paper.tasks[1].comment) == (
        "Say why.",
        "Good.",
    )
    waiting = course.desks[1].paper(book.id)
    assert (waiting.earned, waiting.tasks[0].handed_in, book.board().held) == (None, [], [])


def test_many_taps_hand_in_once(course):
    book, desk = course.set(), course.desks[0]
    turn = desk.paper(book.id).tasks[0].turn
    with ThreadPoolExecutor(8) as pool:
        receipts = set(pool.map(lambda _: desk.hand_in(turn, boxes(RIGHT[0])), range(8)))
    assert receipts == {desk.hand_in(turn, boxes({"c": "9"}))}
    desk.save_draft(turn, {(0, "c"): "9"})
    result = book.board().results[0]
    assert (len(result.receipts), result.total, desk.paper(book.id).tasks[0].draft) == (1, 3, {})


def test_mastery_deals_a_fresh_variant_until_it_is_right(course):
    book, desk = course.set(PENALTY, Item((penalty(4, 6),)), mode="mastery"), course.desks[0]
    first, fixed = desk.paper(book.id).tasks
    for _ in range(2):
        desk.hand_in(first.turn, boxes(RIGHT[0] | {"bp": "1"}))
    desk.hand_in(fixed.turn, {(1, "c"): "5"})
    book.release()
    second, fixed = desk.paper(book.id).tasks
    assert (second.earned, len(second.handed_in), second.question.record) == (2, 1, penalty(8, 10).record)
    assert (second.handed_in[0].feedback.shows_answers, fixed.handed_in[0].feedback.shows_answers) == (True, False)
    desk.hand_in(second.turn, boxes(RIGHT[1]))
    paper = desk.paper(book.id)
    assert (paper.tasks[0].turn, paper.earned, paper.is_done) == (None, 3, False)


def test_mastery_never_asks_for_answers_that_it_has_shown(course):
    reworded = question("brevity-penalty", "w x y z", "u v w x y z")  # Also c = 4 and r = 6.
    book = course.set(Item((penalty(4, 6), reworded, penalty(8, 10), penalty(3, 12))), mode="mastery")
    book.release()
    asked = []
    for _ in range(5):
        asked.append(course.desks[0].paper(book.id).tasks[0].question.sheet.truth["c"])
        course.hand_in(book, 0, {"c": "1"})
    shown = [work.feedback.shows_answers for work in course.desks[0].paper(book.id).tasks[0].handed_in]
    assert (asked, shown) == ([4, 8, 3, 3, 3], [True, True, False, False, False])


def test_a_choice_in_mastery_is_made_once(course):
    book, desk = course.set(COMPARISON, mode="mastery"), course.desks[0]
    turn = desk.paper(book.id).tasks[0].turn
    desk.hand_in(turn, boxes({"higher": "A"}))
    with pytest.raises(InputError):
        desk.hand_in(replace(turn, attempt=1), boxes({"higher": "B"}))
    paper = desk.paper(book.id)
    assert (paper.is_done, paper.earned, len(paper.receipts)) == (True, 0, 1)


def test_late_work_is_kept_and_an_extension_excuses_it(course):
    book = course.set(due=now() - timedelta(hours=1), zone="Asia/Seoul")
    receipt = course.hand_in(book, 0, RIGHT[0])
    assert (receipt.is_late, receipt.at.utcoffset(), book.board().results[0].total) == (True, timedelta(hours=9), 3)
    course.hand_in(book, 1, RIGHT[1])
    book.extend(course.students[0].id, later := now() + timedelta(days=1))
    assert [result.is_late for result in book.board().results] == [False, True, False]
    assert course.desks[0].paper(book.id).due == later


def test_a_due_time_is_read_on_its_zones_clock():
    assert on_the_clock(datetime(2027, 3, 2, 23, 59), "Asia/Seoul") == datetime(2027, 3, 2, 14, 59, tzinfo=UTC)
    assert on_the_clock(datetime(2027, 11, 7, 1, 30), "America/New_York") == datetime(2027, 11, 7, 6, 30, tzinfo=UTC)
    for zone, words in [("America/New_York", "skip"), ("Mars/Olympus", "no time zone"), ("../x", "no time zone")]:
        with pytest.raises(InputError, match=words):
            on_the_clock(datetime(2027, 3, 14, 2, 30), zone)


def test_decisions_outlast_marking_again(course, monkeypatch):
    book = course.set()
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(marking, "checked", lambda *_: {})
        course.hand_in(book, 0, RIGHT[0] | {"bp": "six tenths or so"})
        course.hand_in(book, 1, RIGHT[1])
    ann, minsu, cy = (student.id for student in course.students)
    book.settle(ann, book.board().results[0].marks[0].best, "bp", 1)
    book.override(minsu, 0, 0.5, "Copied.")
    book.override(cy, 0, 1, "Excused.")
    assert [result.total for result in book.board().results] == [1, 1.5, 3]
    assert (book.mark_again(), book.mark_again()) == (2, 0)
    assert [result.total for result in book.board().results] == [3, 1.5, 3]
    book.override(minsu, 0, None)
    assert book.board().results[1].total == 3


def test_each_wrong_answer_counts_once(database):
    course = Course(database, [Student(str(number)) for number in range(15)])
    # BP = 1 is also what the shortest reference would give.
    book = course.set(Item((question("bleu", "a b c d e", "a b c d e f", "a b", max_order=1),)))
    for who in range(15):
        course.hand_in(book, who, {"p1": "1", "bp": "1", "bleu": "1"})
    board = book.board()
    assert [(mistake.cause, mistake.answers) for mistake in board.mistakes] == [("no_brevity_penalty", 15)]
    assert board.verdicts(0) == {"p1": {"right": 15}, "bp": {"wrong": 15}, "bleu": {"follows": 15}}
    assert board.success(0) == pytest.approx(2 / 3)


def test_a_poll_with_no_known_cause_still_has_a_step_to_explain(course):
    book = course.set(ESSAY, COMPARISON)
    assert book.board().to_explain is None
    for who, choice in enumerate(["A", "same", "B"]):
        course.hand_in(book, who, {}, {"higher": choice})
    found = book.board().to_explain
    assert (found.answers, found.work.question, found.step) == (2, 1, "higher")


def test_answers_to_a_classmates_variant_are_flagged(course):
    book = course.set()
    for who, written in enumerate([RIGHT[1], RIGHT[1], RIGHT[2] | {"bp": "1"}]):
        course.hand_in(book, who, written)
    assert [(r.student.number, [o.number for o in r.others]) for r in book.board().resemblances] == [("007", ["008"])]


def test_questions_change_only_until_work_comes_in(course):
    book, desk = course.set(), course.desks[0]
    stale = desk.paper(book.id).tasks[0].turn
    desk.save_draft(stale, {(0, "c"): "4"})
    book.edit(replace(book.homework(), items=(Item((penalty(8, 10),)),)))
    with pytest.raises(InputError, match="changed this homework"):
        desk.hand_in(stale, boxes(RIGHT[0]))
    assert desk.paper(book.id).tasks[0].draft == {}
    course.hand_in(book, 0, RIGHT[1])
    with pytest.raises(InputError, match="are fixed"):
        book.edit(replace(book.homework(), items=(PENALTY,)))
    book.edit(replace(book.homework(), items=(Item((penalty(8, 10),), 10, "Read this."),)))
    assert book.board().results[0].total == 10


def test_changing_one_question_keeps_the_drafts_of_the_others(course):
    book, desk = course.set(PENALTY, Item((penalty(4, 6),))), course.desks[0]
    desk.save_draft(desk.paper(book.id).tasks[0].turn, boxes({"c": "4"}, {"r": "6"}))
    book.edit(replace(book.homework(), items=(PENALTY, Item((penalty(8, 10),)), ESSAY)))
    assert [task.draft for task in desk.paper(book.id).tasks] == [{"c": "4"}, {}, {}]


@pytest.mark.parametrize("due", [now() + timedelta(days=1), None])
def test_an_extension_never_leaves_less_time_than_the_class_has(course, due):
    book = course.set(due=now() - timedelta(days=2))
    with pytest.raises(InputError, match="must end after"):
        book.extend(course.students[0].id, now() - timedelta(days=3))
    book.extend(course.students[0].id, now() - timedelta(days=1))
    book.edit(replace(book.homework(), due=due))
    assert (course.hand_in(book, 0, RIGHT[0]).is_late, course.desks[0].paper(book.id).due) == (False, due)


def test_variants_stay_when_the_list_changes(course):
    book = course.set()
    course.room.remove_student(course.students[0].id)
    course.room.correct_student(course.students[1].id, Student("0080", "김민수"))
    assert course.room.add_students([Student("009", "Again"), Student("010", "Di")]) == 1
    with pytest.raises(InputError, match="009"):
        course.room.correct_student(course.students[1].id, Student("009"))
    course.hand_in(book, 1, RIGHT[1])
    board = book.board()
    assert [(r.student.number, r.total) for r in board.results] == [("0080", 3), ("009", 0), ("010", 0)]
    assert board.assignment.questions_for(0)[0].record == penalty(8, 10).record


def test_work_on_paper_joins_the_gradebook_and_replaces_nothing_online(course):
    book, (ann, minsu, _) = course.set(), course.students
    course.hand_in(book, 0, RIGHT[0])
    assert [s.number for s in book.enter({ann.id: boxes({"c": "1"}), minsu.id: boxes({"c": "8", "r": "?!"})})] == [
        "007"
    ]
    board = book.board()
    assert ([r.total for r in board.results], [held.step for held in board.held]) == ([3, 1, 0], ["r", "bp"])
    book.settle(minsu.id, board.held[0].attempt, "r", 0)
    book.enter({minsu.id: boxes({"r": "10", "bp": "0.779"})})
    assert book.board().results[1].total == 3
