"""The keys that a visitor holds. They stay in the browser, apart from the view, so that no address has one.

A link's key lasts as long as its tab, because the computer may be a lab's or a lectern's.
"""

from collections.abc import Callable

from metrics_ui.classes.key_links import Role
from metrics_ui.web.shell import kept


def held(role: Role) -> str:
    """This tab's or, failing that, one that the device remembers. Blank if there is none."""
    return kept.in_tab().get(f"key/{role}") or next(iter(remembered(role)), "")


def hold(role: Role, key: str) -> None:
    kept.in_tab()[f"key/{role}"] = key


def remembered(role: Role) -> dict[str, str]:
    """Each key with its label. A student has one for each of their classes."""
    prefix = f"key/{role}/"
    return {name.removeprefix(prefix): label for name, label in kept.lasting().items() if name.startswith(prefix)}


def remember(role: Role, key: str, label: str = "") -> None:
    kept.lasting()[f"key/{role}/{key}"] = label


def unremember(role: Role, key: str) -> None:
    kept.lasting().pop(f"key/{role}/{key}", None)


def forget(role: Role) -> None:
    unremember(role, held(role))
    kept.in_tab().pop(f"key/{role}", None)


def join(claim: Callable[[], str]) -> None:
    """A place is given out once. Streamlit may end a run at any use of the session, so none follows the claim."""
    tab, device = kept.in_tab(), kept.lasting()
    tab["key/student"] = key = claim()
    device[f"key/student/{key}"] = ""
    tab.pop("key/join", None)
