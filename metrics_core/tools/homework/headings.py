"""What a column's heading says that it holds, as people, Google and Microsoft Forms, Moodle and Canvas write it."""

import re
import unicodedata

IDENTIFYING = ("student", "login", "id", "email", "name")
"""The roles that can tell students apart, the most trusted first."""

# The first that fits wins.
_ROLES = {
    "remark": r"(?:points|feedback|점수|피드백) - .*"
    r"|.*\[(?:score|feedback|점수|의견|피드백)\]|(?:right answer|정답) \d+",
    "email": r"(?:[\w' ]+ )?(?:e-?mail(?: address)?|(?:이메일|전자 ?메일)(?: ?주소)?(?:[을를은는]\b.*)?)",
    "student": r"(?:.*\W)?(?:(?:student|matric\w*|enrol?ment|registration|roll)[ _-]?(?:id|number|no|#)(?!\w)"
    r"|학번|학생 ?(?:번호|id)|수험 ?번호).*|sis[ _](?:user[ _])?id|(?:your )?id[ _]?number|id 번호",
    "login": r"(?:your )?(?:user[ _]?(?:name|id)|(?:sis )?login(?: id)?|net ?id)|아이디|사용자 ?이름",
    "id": r"(?:your )?id|student|학생",
    "family name": r"(?:[\w' ]+ )?(?:last|family|sur)[ _]?name|성",
    "name": r"(?:(?:.* )?your |student'?s?[ _])?(?:(?:full|first|given)[ _]?)?name"
    r"|(?:학생 ?)?(?:이름|성명)(?:[을를은는]\b.*)?",
    "time": r"time ?stamp|타임스탬프|completion time|completed|submitted(?: at| on)?|(?:완료|제출) ?(?:시간|시각|일시)",
    "start": r"start time|시작 시간",
    "other": r"last modified time|마지막으로 수정한 시간|(?:total )?(?:score|points)|점수|총점"
    r"|quiz feedback|grade posted time"
    r"|status|state|started(?: on)?|time taken|duration|(?:grade|성적)/.*|institution|department|학과|상태|소요 ?시간"
    r"|section(?:_\w+)?|attempt|n (?:in)?correct|no|#|번호|순번|연번",
}
NUMBERING = re.compile(r"(?:q(?:uestion)?|문제|문항)? ?\d+ ?번?[.):] *|q\d+ +")


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:300]).lower().split())


def role_of(heading: str) -> str | None:
    """
    >>> [role_of(text) for text in ["1. 학번을 입력하세요", "Student email", "Student first name", "Q1"]]
    ['student', 'email', 'name', None]
    """
    whole = plain(heading)
    if re.fullmatch(_ROLES["remark"], whole):
        return "remark"
    numbered = NUMBERING.match(whole)
    words = re.sub(r"\(.*?\)", "", whole[numbered.end() if numbered else 0 :]).strip(" .:?*")
    role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)
    return None if numbered and role in ("time", "start", "other") else role  # "Q1 score" is an answer.


def name_columns(roles: list[str | None]) -> list[int]:
    """The columns that together give a student's name, in the table's order."""
    found = sorted(roles.index(role) for role in ("family name", "name") if role in roles)
    # Canvas's gradebook heads the names "Student", and has the school's number beside them.
    return found or ([0] if roles[:2] == ["id", "id"] else [])


def full_name(parts: list[str]) -> str:
    """
    >>> full_name(["Lee", "Ann"]), full_name(["김", "민수"])
    ('Lee Ann', '김민수')
    """
    name = unicodedata.normalize("NFC", " ".join(" ".join(parts).split()))
    return name.replace(" ", "") if len(parts) > 1 and re.fullmatch("[가-힣 ]+", name) else name
