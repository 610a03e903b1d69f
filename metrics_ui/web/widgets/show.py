"""The parts of a lesson below its inputs."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import streamlit as st

from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.support.messages import InputError, Notice
from metrics_ui import costs
from metrics_ui.i18n import language, speaking, t, worded
from metrics_ui.paths import asset
from metrics_ui.scenes.kit.limits import SceneTooLarge, make_room
from metrics_ui.scenes.kit.parts import reference_label
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.output.player import player_data
from metrics_ui.web.shell import components, drafts, jobs, page, view
from metrics_ui.web.widgets import fields, panels


def player(scene: Scene, name: str = "", start: str = "") -> None:
    """The lesson's main player has no name. It answers the arrow keys, and its step is in the link."""
    if (recorded := page.current().recorded) is not None:
        recorded.append((scene, start))
        return
    current = view.current()
    if not name and (step := current.arrived_at_step) and not step.isdecimal() and step not in scene.anchors:
        fields.name_bad_value("step", step)
    # The player starts again when a text changes.
    fingerprint = hashlib.sha256(ascii(current.texts).encode()).hexdigest()[:16]
    data = player_data(scene) | {"linked": not name, "takesKeys": not name, "view": fingerprint, "start": start}
    page.current().scene = page.current().scene or scene
    components.mount("player", data, key=f"{current.lesson}-player-{name}")


def walkthrough(texts: Iterable[Sequence[str]], scene: Callable[[], Scene], answer: Sequence[tuple[str, str]]) -> None:
    """The player or, for more than anyone would step through, the answer alone."""
    try:
        make_room(tokens=sum(map(len, texts)))
        player(scene())
    except SceneTooLarge as refusal:
        st.info(f"{worded(refusal, markdown=True)} {t('site.result_alone')}")
        figures(answer)


def download(label: str, make: Callable[[], bytes], file_name: str, cost: costs.Cost = costs.FREE, **more: Any) -> None:
    """The file is made only when it is asked for. A heavy one is made in a run, which shows how it is going."""
    lang = language.get()

    def data() -> bytes:
        with speaking(lang):  # Streamlit asks for a light one on another thread.
            return make()

    if not jobs.is_heavy(cost):
        st.download_button(label, data, file_name, icon=":material/download:", on_click="ignore", **more)
    elif st.button(label, f"download/{file_name}", icon=":material/download:", **more):
        key = f"saving-{uuid4().hex}"
        with errors_here():
            made = jobs.remembered("download", key, t("site.making", name=file_name), lambda _: data(), cost)
            with st.container(key=key):
                st.download_button(file_name, made, file_name, on_click="ignore")
                script = f'<script type="module">{asset("site/saver.js")}save("{key}");</script>'
                st.html(script, unsafe_allow_javascript=True)


def figures(values: Sequence[tuple[str, str]]) -> None:
    with st.container(horizontal=True):
        for label, value in values:
            st.metric(label, value, border=True)


def notices(*found: Iterable[Notice]) -> None:
    for text in dict.fromkeys(worded(notice, markdown=True) for group in found for notice in group):
        st.info(text)


@contextmanager
def errors_here() -> Iterator[None]:
    """Shows a refusal in place, and lets the rest of the page go on."""
    try:
        yield
    except InputError as error:
        drafts.excuse(error)
        st.error(worded(error, markdown=True))


def python(code: str, signature: str | None = None) -> None:
    """The call that gives this result. The frame puts it at the foot of the lesson."""
    settings = (
        "\n" + "".join(f"\n# {line}" for line in [t("site.signature"), *signature.split("\n")]) if signature else ""
    )
    page.current().python = f"import metrics_core as mc\n\n{code}{settings}"


class Name(str):
    """A variable among the arguments of a `call`: it is written without quotes."""

    def __repr__(self) -> str:
        return str(self)


def call(function: str, *arguments: object, **settings: object) -> str:
    written = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in settings.items())]
    if sum(map(len, written)) < 60:
        return f"mc.{function}({', '.join(written)})"
    return f"mc.{function}(\n" + "".join(f"    {argument},\n" for argument in written) + ")"


def tokens(texts: Sequence[Sequence[str]]) -> None:
    """What was counted, on a page with no player to show it."""
    labels = [t("scene.candidate"), *(reference_label(index, len(texts) - 1) for index in range(len(texts) - 1))]
    st.caption(t("site.tokens"))
    lines = (f"{label}: {' · '.join(text)}" for label, text in zip(labels, texts, strict=True))
    panels.text("\n".join(lines))


def rouge_python(result: SentenceRouge, arguments: Mapping[str, object], more: str = "") -> None:
    candidate, *references = result.segments.texts
    code = f"result = {call('sentence_rouge', candidate, references, result.metric, **arguments)}"
    if len(result.comparisons) > 1:
        code += "\nfor one in result.comparisons:\n    print(one.recall, one.precision, one.f_measure)"
    python(f"{code}\nprint(result.recall, result.precision, result.f_measure)\n{more}".strip(), result.signature)
