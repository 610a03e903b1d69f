"""A walkthrough outside the app: one HTML file that steps offline, in a browser or in a notebook."""

import json
from typing import Any

from metrics_core.language_models.chain_rule import Chain
from metrics_core.scoring.catalogue import SentenceResult
from metrics_ui.scenes.chain_rule import chain_scene
from metrics_ui.scenes.kit.html import el
from metrics_ui.scenes.kit.story import MAX_ANIMATED_TOKENS, Scene
from metrics_ui.scenes.output.by_result import animation_limit, scene_for
from metrics_ui.scenes.output.document import document
from metrics_ui.scenes.output.player import player_data, player_script, player_style

_PAGE = """
:root { color-scheme: light dark; }
body { margin: 1rem auto; max-width: 72rem; font-family: system-ui, sans-serif; }
"""


def standalone(scene: Scene, title: str = "") -> bytes:
    # With every < escaped, no text can close the script.
    data = json.dumps(player_data(scene) | {"takesKeys": True}).replace("<", "\\u003c")
    script = f'{player_script()}\nmountPlayer(document.querySelector(".root"), {data});'
    style = _PAGE + player_style() + ".root { --box-height: 22em; }"
    return document(title or "Metrics Lab", style, [el("h1", title) if title else None, el("div.root")], script)


def notebook_html(result: Any) -> str | None:
    """In a frame of its own, since notebooks run no script that is pasted into their page."""
    if isinstance(result, Chain) and len(result.factors) <= MAX_ANIMATED_TOKENS:
        scene = chain_scene(result)
    elif isinstance(result, SentenceResult) and sum(map(len, result.tokens)) <= animation_limit(result.metric):
        scene = scene_for(result)
    else:
        return None
    return el(
        "iframe", srcdoc=standalone(scene).decode(), title="Metrics Lab", style="width:100%;height:560px;border:0"
    ).html()
