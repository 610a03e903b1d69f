"""A walkthrough outside the app: one HTML file that steps offline, in a browser or in a notebook."""

import json
from collections.abc import Iterable
from typing import Any

from metrics_core.language_models.chain_rule import Chain
from metrics_core.scoring.catalogue import SentenceResult
from metrics_ui.i18n import t
from metrics_ui.scenes.chain_rule import chain_scene
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.limits import SceneTooLarge
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.output.by_result import scene_for
from metrics_ui.scenes.output.document import document
from metrics_ui.scenes.output.player import EMPTY_PLAYER, player_data, player_script, player_style

_PAGE = """
:root { color-scheme: light dark; }
body { margin: 0.5rem auto; padding: 0 0.5rem; max-width: 90rem; font-family: system-ui, sans-serif; --top: 0.5rem; }
h1 { margin: 0.5rem 0; font-size: 1.4rem; }
h1 + .root { --top: 3.5rem; }
"""


Slide = tuple[str, Scene, str]
"""A title, a scene, and the number or the name of the step to open at."""


def _file(title: str, entry: str, function: str, data: dict[str, object]) -> bytes:
    # With every < escaped, no text can close the script.
    written = json.dumps(data).replace("<", "\\u003c")
    script = f'{player_script(entry)}\n{function}(document.querySelector(".player"), {written});'
    body = [el("h1", title) if title else None, EMPTY_PLAYER]
    return document(title or "Metrics Lab", _PAGE + player_style(), body, script)


def standalone(scene: Scene, title: str = "", start: str = "") -> bytes:
    """`start` is the number or the name of the step to open at."""
    return _file(title, "player", "mountPlayer", player_data(scene) | {"takesKeys": True, "start": start})


def lecture_data(slides: Iterable[Slide]) -> dict[str, object]:
    def titled(title: str, scene: Scene) -> str:
        return f"{title}: {scene.captions[0]}" if len(scene.captions) == 1 else title

    data = [player_data(scene) | {"title": titled(title, scene), "start": start} for title, scene, start in slides]
    return {"slides": data, "contents": t("lecture.contents")}


def standalone_lecture(slides: Iterable[Slide]) -> bytes:
    return _file("", "lecture", "mountLecture", lecture_data(slides))


def notebook_html(result: Any) -> str | None:
    """In a frame of its own, since notebooks run no script that is pasted into their page."""
    if not isinstance(result, Chain | SentenceResult):
        return None
    try:
        page = standalone(chain_scene(result) if isinstance(result, Chain) else scene_for(result)).decode()
    except SceneTooLarge:
        return None
    style = "width:100%;height:560px;border:0"
    return el("iframe", srcdoc=page, title="Metrics Lab", style=style, allow="fullscreen").html()
