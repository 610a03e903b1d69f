"""Pretrained models on a page. Whoever starts the server decides which there are; a visitor only chooses."""

import os
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from metrics_core.downloads import hub
from metrics_core.support.messages import InputError
from metrics_core.tools.pretrained import transformer
from metrics_ui import hosting
from metrics_ui.i18n import t, t_markdown, worded
from metrics_ui.web.models import downloads
from metrics_ui.web.shell.session import Slot

TRANSLATOR = "google-t5/t5-small"
USUAL_MODELS = ("HuggingFaceTB/SmolLM2-135M", "distilbert/distilgpt2", TRANSLATOR)
MEGABYTES = {
    "HuggingFaceTB/SmolLM2-135M": 260,
    "distilbert/distilgpt2": 339,
    "google-t5/t5-small": 233,
    "distilbert/distilbert-base-uncased": 256,
    "google-bert/bert-base-uncased": 421,
    "google-bert/bert-base-multilingual-cased": 684,
    "sentence-transformers/all-MiniLM-L6-v2": 87,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 458,
}
SECONDS_BETWEEN_LOOKS = 0.5

_ASKED: Slot[dict[str, downloads.Download]] = Slot("downloads", dict)
_VISITOR = Slot("downloader", object)


def models() -> dict[str, str]:
    """By the name that visitors see, which for a folder is its last part alone."""
    added = [name for name in os.environ.get(hosting.MODELS, "").split(",") if name]
    return {Path(name).name if Path(name).is_dir() else name: name for name in (*USUAL_MODELS, *added)}


def continuing_models() -> list[str]:
    """Those that continue a text. One that the host added is taken to, until it is loaded."""
    return [name for name in models() if name != TRANSLATOR]


def on_disk(name: str, files: Sequence[str] = hub.MODEL_FILES) -> Path | None:
    """The model's folder. Until it is there, a button offers to fetch it."""
    if folder := hub.local_copy(name, files):
        return folder
    asked = _ASKED.get()
    download = asked.get(name)
    if download and not download.ended.is_set():
        _follow(download)
        return None
    if download and download.error:
        st.warning(worded(download.error, markdown=True))
    label = t_markdown("models.download", name=name) + (f" ({MEGABYTES[name]:,} MB)" if name in MEGABYTES else "")
    st.button(
        label,
        icon=":material/download:",
        on_click=lambda: asked.update({name: downloads.ask(name, files, _VISITOR.get())}),
    )
    return None


def _follow(download: downloads.Download) -> None:
    label = t_markdown("models.downloading", name=download.name)

    @st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
    def look() -> None:
        if download.ended.is_set():
            st.rerun()
        st.progress(download.share, label)

    def cancel() -> None:
        download.wanted_by.discard(_VISITOR.get())
        _ASKED.get().pop(download.name, None)

    look()
    st.button(t("models.cancel"), f"cancel/{download.name}", icon=":material/close:", on_click=cancel)


def weights(shown_name: str) -> transformer.Weights | None:
    if not transformer.has_transformers():
        st.info(worded(InputError("needs_models_extra")))
        return None
    if not (folder := on_disk(models()[shown_name])):
        return None
    with st.spinner(t("models.loading")):
        return transformer.load(folder)
