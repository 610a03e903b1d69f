"""The player's own markup around a scene. assets/player/player.js brings it to life."""

from functools import cache, lru_cache

from metrics_ui.browser_code import joined
from metrics_ui.i18n import language, t
from metrics_ui.paths import ASSETS, asset
from metrics_ui.scenes.kit.code import Listing
from metrics_ui.scenes.kit.formula import Formula, in_language
from metrics_ui.scenes.kit.guesses import accepted
from metrics_ui.scenes.kit.html import Node, Written, el
from metrics_ui.scenes.kit.story import Scene, Step

ICONS = {
    "first": "M6 6h2v12H6zM19 6v12l-9-6z",
    "previous": "M15.5 5l1.5 1.5-5.5 5.5 5.5 5.5-1.5 1.5-7-7z",
    "next": "M8.5 5L7 6.5l5.5 5.5L7 17.5 8.5 19l7-7z",
    "last": "M16 6h2v12h-2zM5 6v12l9-6z",
    "play": "M8 5v14l11-7z",
    "pause": "M7 5h3v14H7zM14 5h3v14h-3z",
    "present": "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
    "predict": "M11 17h2v2h-2zM12 5a4 4 0 0 0-4 4h2a2 2 0 1 1 4 0c0 2-3 2-3 6h2c0-3 3-3 3-6a4 4 0 0 0-4-4z",
}
SPEEDS = (0.5, 1, 2, 4)
SPOKEN = ("name", "ask", "ask_value", "guessed_right", "guessed_wrong", "unreadable")
EMPTY_PLAYER = el("div.root", el("div.player.themed"))


def _button(action: str) -> Node:
    icon = el("svg", el("path", d=ICONS[action]), viewBox="0 0 24 24", aria_hidden="true")
    name = t(f"player.{action}")
    return el(f"button.icon.{action}", icon, type="button", data_action=action, aria_label=name, title=name)


def player_script(entry: str = "player") -> str:
    return joined(f"player/{entry}.js")


@cache
def player_style() -> str:
    """The kit's, and then that of each lesson which draws something of its own."""
    shared = (asset(f"player/{name}.css") for name in ("theme", "player", "scene", "drawing"))
    own = (asset(f"lessons/{path.parent.name}/scene.css") for path in sorted(ASSETS.glob("lessons/*/scene.css")))
    return "".join([*shared, *own])


@cache
def _fixtures(lang: str) -> tuple[Written, Written, Written]:
    """The controls before the chapters, those after, and the place for the caption."""
    speeds = [el("option", f"{speed:g}×", value=speed, **({"selected": ""} if speed == 1 else {})) for speed in SPEEDS]
    stepping = map(_button, ("first", "previous", "next", "last", "play", "pause"))
    scrubber = el("input.scrubber", type="range", min=0, aria_label=t("player.scrubber"))
    guess = el("input.guess", type="text", aria_label=t("player.guess"), placeholder=t("player.guess"))
    return (
        Written(el("strong.title"), *stepping, el("select.speed", speeds, aria_label=t("player.speed"))),
        Written(scrubber, el("span.counter"), _button("predict"), _button("present")),
        Written(el("div.saying", el("p.caption", aria_live="polite", tabindex=0), guess)),
    )


@lru_cache(maxsize=256)
def _side(formulas: tuple[Formula, ...], listings: tuple[Listing, ...], lang: str) -> str:
    regions = []
    if shown := [in_language(formula, lang) for formula in formulas]:
        name = t("player.formula")
        regions.append(el("section", el("div.heading", name), el("div.formulas", shown, tabindex=0), aria_label=name))
    if shown := [listing.html for listing in listings]:
        name = t("player.code")
        fold = el("button.heading.fold", name, el("span.file"), type="button", data_action="fold")
        regions.append(el("section.code", fold, el("div.listings", shown, tabindex=0), aria_label=name))
    return el("div.side" + ".single" * (len(regions) == 1), regions).html() if regions else ""


def _frame(scene: Scene) -> str:
    before, after, saying = _fixtures(language.get())
    chapters = [el("button.chapter", title, type="button", data_step=step) for title, step in scene.chapters]
    controls = el("div.controls", before, el("div.chapters", chapters), after)
    answer = el("dl.answer", [el("div", el("dt", label), el("dd", value)) for label, value in scene.answer])
    return controls.html() + saying.html + Written(answer, el("div.stage", tabindex=0)).html


def _question(step: Step) -> dict[str, object]:
    answer = step.answer
    question = {} if answer is None else accepted(answer)
    if step.question:
        question["text"] = step.question
    return question


def player_data(scene: Scene) -> dict[str, object]:
    """Everything that the script needs, ready to be sent as JSON. assets/player/dom.js describes it."""
    formulas: dict[Formula, int] = {}
    listings: dict[Listing, int] = {}
    workings, lines = {}, {}
    for step in scene.steps:
        if step.workings:
            workings[step.index] = [
                (formulas.setdefault(one.formula, len(formulas)), one.lit, one.values) for one in step.workings
            ]
        if step.line:
            lines[step.index] = (listings.setdefault(step.line.listing, len(listings)), step.line.index)
    return {
        "frame": _frame(scene) + _side(tuple(formulas), tuple(listings), language.get()),
        "picture": scene.html,
        "captions": scene.captions,
        "workings": workings,
        "lines": lines,
        "questions": {step.index: question for step in scene.steps if (question := _question(step))},
        "anchors": scene.anchors,
        "tints": scene.tints,
        "words": {name: t(f"player.{name}") for name in SPOKEN} | {"lang": language.get()},
    }
