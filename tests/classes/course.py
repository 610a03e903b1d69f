"""A small class, and questions whose answers are worked by hand."""

from metrics_classes.desk import Desk
from metrics_classes.markbook import Markbook
from metrics_classes.records import Plan
from metrics_classes.school import School, teachers_key
from metrics_core.tools.homework.assignments import Item, read_variant
from metrics_core.tools.homework.class_list import Student
from metrics_core.tools.homework.questions import Record

STUDENTS = [Student("007", "Ann Lee"), Student("008", "김민수"), Student("009", "Cy Park")]


def question(topic, candidate, *references, **settings):
    return read_variant(Record(topic=topic, candidate=candidate, references=references, settings=settings))


def penalty(c, r):
    return question("brevity-penalty", " ".join("abcdefghijkl"[:c]), " ".join("abcdefghijkl"[:r]))


PENALTY = Item((penalty(4, 6), penalty(8, 10), penalty(3, 12)), points=3)
# exp(−1/2), exp(−1/4) and exp(−3).
RIGHT = [
    {"c": "4", "r": "6", "bp": "0.607"},
    {"c": "8", "r": "10", "bp": "0.779"},
    {"c": "3", "r": "12", "bp": "0.0498"},
]
# Unigram F: 1/3 for A, and 2/3 for B.
COMPARISON = Item((question("comparison", "a x y", "a b c", metric="rouge1", rival="a b y"),))
ESSAY = Item((question("written", "Why is there a penalty?"),), points=4)


def boxes(*questions):
    return {(number, step): text for number, written in enumerate(questions) for step, text in written.items()}


class Course:
    def __init__(self, database, students=STUDENTS):
        self.database = database
        self.school = School(database, teachers_key(database))
        self.room = self.school.make_class("NLP 101", students)
        keys = self.room.student_keys()
        self.students, self.desks = list(keys), [Desk(database, key) for key in keys.values()]

    def set(self, *items, **plan):
        book = Markbook(self.room, self.room.set_homework(Plan("Week 1", "en", items or (PENALTY,), **plan)))
        book.hand_out()
        return book

    def hand_in(self, book, who, *questions):
        desk = self.desks[who]
        return desk.hand_in(desk.paper(book.id).tasks[0].turn, boxes(*questions))
