"""Works every control of every page, and after each one runs the page's "In Python"."""

import contextlib
import io
import json
import re
from decimal import Decimal
from functools import cache

import pyarrow as pa
import pytest

from metrics_core.downloads import hub
from metrics_core.recurrent import experiments
from metrics_ui import shipped
from metrics_ui.course import LESSONS
from tests.pages.driver import link, scenes, visit, with_settings_open

OWN = {"candidate": "Snow fell, on the old hills", "references": "heavy snow fell overnight\nSnow lay on the old hill."}
CONTROLS = ("toggle", "checkbox", "selectbox", "radio", "button_group", "multiselect", "number_input", "button")
NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def controls(app):
    """By a name that lasts from run to run. No test downloads a model."""
    found = [widget for kind in CONTROLS for widget in app.get(kind) if not widget.disabled]
    names = [re.sub(r"(/example)/.*|-\d+$", r"\1", widget.key or widget.label) for widget in found]
    return {
        name: widget
        for name, widget in zip(names, found, strict=True)
        if "/lang/" not in name and "download" not in getattr(widget.proto, "icon", "")
    }


def moves(widget, turn):
    """Each thing that can be done with it."""
    match widget.type:
        case "toggle" | "checkbox":
            return [lambda it, on=not widget.value: it.set_value(on)]
        case "number_input":
            return [lambda it: it.increment() if it.value + it.step <= it.max else it.decrement()]
        case "multiselect":
            return [lambda it: it.set_value(it.value[:1]), lambda it: it.set_value([])]
        case "button":
            return [lambda it: it.click()]
    # Many pages share these long lists, and take turns at them.
    labels = widget.options[turn % 4 :: 4] if re.search("/(preset|tokenizer)/", widget.key or "") else widget.options
    return [lambda it, label=label: it.set_value(label) for label in labels]


def snippet(app):
    return next((block.value for block in app.code if block.value.startswith("import metrics_core")), "")


def printed_by(code):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    assert printed.getvalue().strip(), code
    return printed.getvalue()


def text_of(app):
    texts = [json.dumps(scenes(app), ensure_ascii=False)]
    for kind in ("metric", "latex", "markdown", "caption", "text", "success", "info"):
        texts += [element.value for element in app.get(kind)]
    texts += [table.value.to_csv() for table in app.dataframe]
    texts += [pa.ipc.open_stream(chart.proto.data.data).read_pandas().to_csv() for chart in app.get("vega_lite_chart")]
    return " ".join(texts)


def decimals_in(text):
    text = re.sub("×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda found: "e" + found[1].translate(SUPERSCRIPTS), text)
    return {Decimal(number) for number in NUMBER.findall(text) if not number.isdecimal()}


def agree(printed, shown):
    """To the digits that the page shows, on a scale of 1 or of 100."""
    rounding = Decimal("0.5001").scaleb(shown.as_tuple().exponent)
    return any(abs(scale * printed - shown) <= rounding for scale in (1, 100))


def headline(app):
    """The values that a player shows without stepping."""
    return re.findall("<dd>(.*?)</dd>", " ".join(scene["frame"] for scene in scenes(app)))


class Tour:
    def __init__(self, lesson):
        self.lesson, self.tried, self.printed, self.headlines = lesson, set(), {}, {}
        self.app = with_settings_open(visit(lesson, **OWN), lesson)
        self.check_snippet()

    def check_snippet(self):
        if not (code := snippet(self.app)):
            return
        where = f"{link(self.app)}\n{code}"
        if code not in self.printed:
            self.printed[code], self.headlines[code] = decimals_in(printed_by(code)), headline(self.app)
            on_page = decimals_in(text_of(self.app))
            for printed in self.printed[code]:
                assert printed % 1 == 0 or any(agree(printed, shown) for shown in on_page), f"{printed}? {where}"
        # A control that moves the result but not the code must only have picked another of the printed numbers.
        for shown in decimals_in(" ".join(set(headline(self.app)) - set(self.headlines[code]))):
            assert any(agree(printed, shown) for printed in self.printed[code]), f"{shown} is not printed: {where}"

    def work_the_controls(self):
        """Depth first, since one control may bring up others."""
        names = [name for name in controls(self.app) if name not in self.tried]
        self.tried.update(names)
        start = link(self.app)
        for name in (name for name in names if name in controls(self.app)):  # One control may remove another.
            for move in moves(controls(self.app)[name], LESSONS.index(self.lesson)):
                if name in controls(self.app):
                    move(controls(self.app)[name])
                    with_settings_open(self.app, self.lesson)
                    self.check_snippet()
                    self.work_the_controls()
            if link(self.app) != start:
                self.app = with_settings_open(visit(self.lesson, **start), self.lesson)


@pytest.fixture
def light_work(monkeypatch):
    """No pretrained model is on disk, and the networks train on less."""
    pairs, remember_first = shipped.pairs, cache(experiments.remember_first)
    monkeypatch.setattr(hub, "local_copy", lambda *_: None)
    monkeypatch.setattr(shipped, "pairs", lambda *which: pairs(*which)[::25])
    monkeypatch.setattr(experiments, "remember_first", lambda kind, *_, **__: remember_first(kind, 2, 1))


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_control_works_and_the_python_prints_the_pages_numbers(lesson, light_work):
    tour = Tour(lesson)
    tour.work_the_controls()
    tour.app.session_state["share"] = True
    assert "iframe" in " ".join(block.value for block in with_settings_open(tour.app, lesson).code)
