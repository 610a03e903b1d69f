"""Opens a lesson without a browser."""

import json
import re
from pathlib import Path
from uuid import uuid4

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from metrics_ui.web.shell import kept

TEXTS = ("text_area", "text_input")
CHOICES = ("selectbox", "multiselect", "number_input", "select_slider", "toggle", "button_group")
COMPONENTS = BidiComponentManager()
"""Or each session would search every installed package for components, which takes five times as long as a run."""


def session(stores):
    """AppTest runs no JavaScript, so the session starts with what the browser would have reported."""
    app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=120)
    app._bidi_component_manager = COMPONENTS
    app.session_state[kept.BROWSER.name] = browser = kept.Browser()
    browser.receive(stores)
    app.session_state["python"] = True  # The panel is open.
    return app


def visit(lesson, **query):
    return go_to(session({"sessionStorage": {}, "localStorage": {}}), lesson, **query)


def reload(app, lesson):
    """A new session, with the same address and whatever the browser was sent to keep."""
    return go_to(session(app.session_state[kept.BROWSER.name].as_sent), lesson, **link(app))


def go_to(app, lesson, **query):
    app._page_hash = calc_hash(lesson)  # switch_page knows pages by file name, which has no hyphens.
    app.query_params.clear()
    app.query_params.update(query)
    return run(app)


def run(runnable):
    app = runnable.run()
    assert not app.exception, (link(app), app.exception[0].message, app.exception[0].stack_trace)
    return app


def link(app):
    return {key: value if isinstance(value, str) else value[-1] for key, value in app.query_params.items()}


def with_settings_open(app, lesson):
    app.session_state[f"{lesson}/settings"] = True
    return run(app)


def fields(app, kinds=(*TEXTS, *CHOICES)):
    """The widgets that the link holds, by their key in it."""
    widgets = [widget for kind in kinds for widget in app.get(kind)]
    named = (re.fullmatch("[^/]+/([^/]+)/(?:en|ko)(?:/live|/named[0-9]+)?", widget.key or "") for widget in widgets)
    return {found[1]: widget for found, widget in zip(named, widgets, strict=True) if found}


def field(app, key):
    return fields(app)[key]


def scenes(app):
    """What each player shows, without the mark by which it knows when to start again."""
    players = [element.proto for element in app.get("bidi_component") if element.proto.component_name == "player"]
    return [json.loads(player.json)[0] | {"view": None} for player in players]


def captions(app):
    return " ".join(caption for scene in scenes(app) for caption in scene["captions"])


def texts(app):
    """Those that can be seen: the others tell the browser what to keep."""
    return [text.value for text in app.text if not text.value.startswith("[[")]


def alerts(app):
    return " ".join(alert.value for alert in [*app.error, *app.warning, *app.info])


def form(app):
    """What the page's form of answers was sent."""
    [found] = [element.proto for element in app.get("bidi_component") if element.proto.component_name == "form"]
    return json.loads(found.json)[0]


def press(app, lesson, action, texts=None):
    """As the form reports a button with all its texts or, with no action, some edits."""
    report = {"id": uuid4().hex, "owner": form(app)["owner"], "action": action, "texts": texts or {}}
    app.session_state[f"{lesson}-form"] = {"report": report}
    return run(app)
