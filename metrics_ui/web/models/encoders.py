"""BERTScore's encoder on a page: chosen from a list, and fetched only when the visitor asks."""

from collections.abc import Sequence

import streamlit as st

from metrics_core.scoring.meaning_settings import LAYERS, TOY
from metrics_core.support.messages import InputError
from metrics_core.tools.pretrained import transformer
from metrics_ui.i18n import t, worded
from metrics_ui.web.models import pretrained
from metrics_ui.web.widgets import fields


def encoder_field(options: Sequence[str] = (TOY, *LAYERS)) -> str:
    def name_of(option: str) -> str:
        return t("settings.encoder_toy") if option == TOY else option.partition("/")[2]

    return fields.choice("encoder", t("settings.encoder"), options, options[0], name_of, also=lambda _: {"layer": None})


def is_ready(encoder: str) -> bool:
    """If not, the page says what is missing, or offers the download."""
    if encoder == TOY:
        return True
    if not transformer.has_transformers():
        st.info(worded(InputError("needs_models_extra")))
        return False
    return pretrained.on_disk(encoder) is not None


def or_toy(encoder: str) -> str:
    if is_ready(encoder):
        return encoder
    st.caption(t("bertscore.meanwhile"))
    return TOY
