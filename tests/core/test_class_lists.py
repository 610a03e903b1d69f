import random

import pytest

import metrics_core as mc
from metrics_core.tools.homework.class_list import read_class_list

ANN_AND_BO = [("002301", "Ann Lee"), ("002302", "Bo Kim")]
KOREAN = [("20270001", "김민수"), ("20270002", "이서연")]


def read(text):
    return [(student.id, student.name) for student in read_class_list(text)[0].students]


@pytest.mark.parametrize(
    "text",
    [
        "002301 Ann Lee\n002302 Bo Kim",
        "Student ID Name\n002301 Ann Lee\n002302 Bo Kim\n",
        "ID Name\n002301 Ann Lee\n002302 Bo Kim\n",
        "002301\tAnn Lee\tPhysics\t2\r\n\r\n002302\tBo Kim\tHistory\t3\r\n",
        "002301,Ann Lee\n002302; Bo Kim",
        "002301\tAnn\tLee\n002302\tBo\tKim",
        'ID,Name,Note\n002301,"Ann\nLee",a;b\n002302,Bo Kim,c\td',
        "Ann Lee 002301\nBo Kim (002302)",
        "1. 002301 - Ann Lee\n2. 002302 - Bo Kim\nTotal: 2",
        "• Ann Lee, 002301, ann@example.edu\n• Bo Kim, 002302, bo7@example.edu",
        "002301 Ann Lee, 002302 Bo Kim",
        "| ID | Name |\n|---|---|\n| 002301 | Ann Lee |\n| 002302 | Bo Kim |",
        "NLP 101, spring 2027\nNo\tName\tStudent ID\n1\tAnn Lee\t002301\n2\tBo Kim\t002302",
        "First name,Last name,ID number,Email address\nAnn,Lee,002301,a@example.edu\nBo,Kim,002302,b@example.edu",
        "Student,ID,SIS User ID,SIS Login ID,Section,HW1\n    Points Possible,,,,,10\n"
        "Ann Lee,51,002301,alee,A,\nBo Kim,52,002302,bkim,A,",
        "\ufeff002301\u00a0Ann Lee\n002302\u3000Bo  Kim",
    ],
)
def test_a_list_is_read_however_it_was_pasted(text):
    assert read(text) == ANN_AND_BO


@pytest.mark.parametrize(
    "text",
    [
        "학번 이름\n20270001 김민수\n20270002 이서연",
        "20270001김민수\n이서연(20270002)",
        "1\t20270001\t김민수\t국어국문학과\n2\t20270002\t이서연\t언어학과\n총 2명",
        "순번\t학과\t학년\t학번\t성명\n1\t국어국문학과\t2\t20270001\t김민수\n2\t언어학과\t3\t20270002\t이서연",
        "성,이름,학번\n김,민수,20270001\n이,서연,20270002",
    ],
)
def test_korean_lists(text):
    assert read(text) == KOREAN


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("007\n0012\n2027-12345\nA0123456X", ["007", "0012", "2027-12345", "A0123456X"]),
        ("007, 0012;0345", ["007", "0012", "0345"]),
        ("007 008\n009 010", ["007", "008", "009", "010"]),
        ("1\t002301\n2\t002302", ["002301", "002302"]),
        ("학번\n1\n2", ["1", "2"]),
        ("alee\nbkim2\ncho", ["alee", "bkim2", "cho"]),
        ("Ann Lee <ann@example.edu>\nbo@example.edu", ["ann@example.edu", "bo@example.edu"]),
        ("Ann Lee\nBo Kim\n김민수", ["Ann Lee", "Bo Kim", "김민수"]),
        ("Student 1\nStudent 2", ["1", "2"]),
        ("002301, Ann Lee", ["002301"]),
        ("1반-07\n1반-08", ["1반-07", "1반-08"]),
        ("ALEE\tAnn Lee\nbkim2027\tBo Kim", ["ALEE", "bkim2027"]),
        ("lee, ann, 002301\nKIM, Bo, 002302", ["002301", "002302"]),
        ("1 Sum Lee\n2 Mean Sok", ["1", "2"]),
        ("", []),
    ],
)
def test_ids_of_other_kinds(text, ids):
    assert [student for student, _ in read(text)] == ids


def test_no_line_is_dropped_in_silence():
    class_list, passed_over = read_class_list("ID Name\n002301 Ann Lee\nCy Park\n002302 Bo Kim")
    assert len(class_list.students) == 2 and passed_over == ["ID Name", "Cy Park"]


def test_an_id_may_stand_once():
    with pytest.raises(mc.InputError, match="“AB12” is on the list twice"):
        read("ab12 Ann\nAB12 Bo")


def test_a_student_is_found_only_if_nobody_else_fits():
    class_list, _ = read_class_list("007 Ann Lee\n07 Ann Lee\n0012 Bo Kim")
    found = [
        class_list.find(typed)
        for typed in ("07", "7", "Ann Lee", "12.0", "００１２", "KIM, Bo", "0012@example.edu", "")
    ]
    assert [student and student.id for student in found] == ["07", None, None, *["0012"] * 4, None]


def test_any_text_gives_a_list_or_a_message():
    draw, pieces = random.Random(0), [*'\n\n\t,;|" @.-()', "007", "12", "Ann", "학번", "name", "ID", "total", "\0", "²"]
    for _ in range(2_000):
        try:
            ids = [student for student, _ in read("".join(draw.choices(pieces, k=draw.randrange(12))))]
        except mc.InputError as error:
            assert error.code == "repeated_student"
        else:
            assert all(ids) and len(set(ids)) == len(ids)
