"""What surrounds every page: language, menu, title, errors, prose and the address."""

import contextlib
from functools import cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from metrics_core.support.messages import InputError
from metrics_ui import links
from metrics_ui.i18n import LANGUAGES, catalogue, language, t, worded
from metrics_ui.paths import asset
from metrics_ui.web.frame import sharing
from metrics_ui.web.frame.middle import PYTHON_PANEL, SHARE_PANEL, SITE_SCRIPT, Middle, is_typing, keep_in_browser
from metrics_ui.web.shell import components, drafts, edits, kept, navigation, page, view
from metrics_ui.web.shell.undocumented.reruns import run_again
from metrics_ui.web.widgets import examples, fields, panels, study

_REPORTS = {"on_step_change": view.explain, "on_connected_change": view.explain, "on_typing_change": lambda: None}
"""Declares the values that assets/site/site.js reports. Typing is reported along with an edit."""


def draw() -> None:
    current = view.current()
    edits.take()
    if not current.lesson:  # Before the menu is first drawn, or it may keep Streamlit's own width.
        _configure()
    is_known = kept.is_known()
    if is_known and not current.lesson:
        current.restore(kept.in_tab())
    language.set(_language(current))
    lesson, script = navigation.route()
    edits.take_return(current.is_explained or not current.stays_on(lesson))
    _configure(f"{navigation.title(lesson)} · Metrics Lab")
    if not st.context.is_embedded:
        st.logo(asset("logo.svg"), icon_image=asset("icon.svg"))
    with (unseen := st.container(key="unseen")):
        kept.fetch()  # After the menu: an answer that came before it would ask for Home, whatever the address.
        hold = drafts.begin(is_typing(lesson))
        words = {"lesson": lesson, "lang": language.get(), "hint": t("site.applied_on_leaving")}
        data = {**words, "parts": navigation.open_parts(lesson), "names": _control_names(language.get()), "hold": hold}
        browser = components.mount("site", data, key=SITE_SCRIPT, **_REPORTS)
    if is_known:
        middle = Middle(lesson, partial(run_again, script))
        link_problem = _draw_around(middle, unseen, str(browser.get("step") or ""))
        if not link_problem and not hold:
            middle.let_edits_run_alone()


def _draw_around(middle: Middle, unseen: DeltaGenerator, step: str) -> str:
    """Returns what it has said is wrong with the link, if anything."""
    current, lesson, problem = view.current(), middle.lesson, ""
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(t(f"{lesson}.question"), anchor=False)
    if why := catalogue(lesson, language.get()).get("why"):
        st.container(key="why").markdown(why)
    with page.drawing() as frame:
        try:
            current.open(lesson, examples.usual(lesson))
        except InputError as error:
            frame.problems.error(problem := worded(error, markdown=True))
        with heading:
            _language_buttons()
        drawn = middle.draw()
        with st.container(key="ending"):
            study.ending(drawn)
    drafts.end()
    if not current.publish():
        frame.problems.warning(problem := t("site.too_long_for_link"))
    keep_in_browser(unseen, only_new=True)
    panel = heading.popover(t("share.share"), icon=":material/share:", key=SHARE_PANEL, on_change=view.explain)
    if panel.open:
        with panel:
            sharing.share(t(f"{lesson}.question"), drawn.scene, step)
    if drawn.python:
        panels.folded_code(t("site.python"), drawn.python, PYTHON_PANEL)
    with st.container(key="onward"):
        navigation.previous_and_next(lesson)
    return problem


@cache
def _control_names(lang: str) -> list[tuple[str, str]]:
    """Each name in another language, with its name in this one."""
    own, others = catalogue("streamlit", lang), (catalogue("streamlit", other) for other in LANGUAGES if other != lang)
    return [(name, own[key]) for names in others for key, name in names.items()]


def _language_buttons() -> None:
    label, name_of = t("site.language"), LANGUAGES.__getitem__
    fields.choice("lang", label, list(LANGUAGES), language.get(), name_of, buttons=True, label_visibility="collapsed")


def _configure(title: str = "Metrics Lab") -> None:
    st.set_page_config(title, asset("icon.svg"), "wide", initial_sidebar_state=232)


def _language(current: view.View) -> str:
    """That of the link which began the visit, or else the one last chosen, or else the browser's."""
    in_link = None
    with contextlib.suppress(InputError):
        in_link = links.from_query(st.query_params.to_dict()).get("lang") if not current.lesson else None
    wishes = (in_link, current.peek("lang"), (st.context.locale or "")[:2].lower())
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
