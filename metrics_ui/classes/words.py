"""People, times and the state of a piece of homework, in the reader's language."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from metrics_classes.classroom import Listed
from metrics_classes.records import Homework, Member, Plan, now, zone_named
from metrics_ui.i18n import t


def who(student: Member) -> str:
    return f"{student.number} {student.name}".strip()


def moment(instant: datetime, zone: str) -> str:
    return f"{instant.astimezone(zone_named(zone)):%Y-%m-%d %H:%M} ({zone})"


def status(piece: Listed | Homework) -> str:
    state = "draft" if not piece.opened_at else "returned" if piece.released_at else "open"
    due = t("classes.due_at", time=moment(piece.due, piece.zone)) if piece.due else t("classes.no_due")
    return " · ".join([t(f"classes.{piece.mode}"), t(f"classes.state_{state}"), due])


def handed_out(plan: Plan) -> str:
    is_overdue = plan.due and plan.due < now()
    return t("classes.handed_out_overdue" if is_overdue else "classes.handed_out")


def told_apart(names: Sequence[str]) -> list[str]:
    """
    >>> told_apart(["Quiz", "Essay", "Quiz"])
    ['Quiz', 'Essay', 'Quiz (2)']
    """
    seen, labels = Counter[str](), []
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return labels
