"""Every term of the course. Each stands in terms.toml of the lesson that teaches it."""

import tomllib
from dataclasses import dataclass
from functools import cache

from metrics_ui.course import LESSONS
from metrics_ui.i18n import LANGUAGES
from metrics_ui.paths import ASSETS, asset


@dataclass(frozen=True)
class Term:
    lesson: str
    names: dict[str, str]
    """By language, as are the meanings."""
    meanings: dict[str, str]

    def title(self, lang: str) -> str:
        """Its names, the reader's first."""
        return " · ".join(dict.fromkeys([self.names[lang], *self.names.values()]))


@cache
def terms() -> dict[str, Term]:
    """In the order of the course."""
    found: dict[str, Term] = {}
    for lesson in LESSONS:
        if not (ASSETS / (path := f"lessons/{lesson}/terms.toml")).exists():
            continue
        for key, entry in tomllib.loads(asset(path)).items():
            if key in found:
                raise LookupError(f"{key} is a term of both {found[key].lesson} and {lesson}")
            names, meanings = ({lang: entry[lang][part] for lang in LANGUAGES} for part in (0, 1))
            found[key] = Term(lesson, names, meanings)
    return found
