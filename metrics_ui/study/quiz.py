"""The questions and the challenge that end a lesson, from its quiz.toml."""

import tomllib
from functools import cache
from typing import Any

from metrics_ui.i18n import speaking, t
from metrics_ui.paths import ASSETS, asset
from metrics_ui.study.prose import inline, with_entries


@cache
def _quiz(lesson: str) -> dict[str, Any]:
    path = f"lessons/{lesson}/quiz.toml"
    return tomllib.loads(asset(path)) if (ASSETS / path).exists() else {}


def questions(lesson: str) -> list[dict[str, Any]]:
    return _quiz(lesson).get("question", [])


def challenge(lesson: str, lang: str) -> dict[str, str]:
    """The `task`, the text to `start` from, a `solution`, and whatever else its judge is given."""
    return _quiz(lesson)["challenge"][lang]


@cache
def questions_html(lesson: str, lang: str) -> str:
    """Choosing shows that choice's reason, with no script and no server."""
    parts = []
    with speaking(lang):
        for number, question in enumerate(questions(lesson), 1):
            parts.append(f"<fieldset><legend>{number}. {inline(question[lang]['ask'])}</legend>")
            for place, (choice, reason) in enumerate(question[lang]["choices"], 1):
                verdict = "right" if place == question["right"] else "wrong"
                parts.append(
                    f'<div class="choice {verdict}"><label><input type="radio" name="{number}" value="{verdict}">'
                    f'<span>{inline(choice)}</span></label><div role="status"><p class="reason">'
                    f"<strong>{t(f'study.{verdict}')}</strong> {inline(reason)}</p></div></div>"
                )
            parts.append("</fieldset>")
        return with_entries(f"<h2>{t('study.questions')}</h2>{''.join(parts)}", lang) if parts else ""
