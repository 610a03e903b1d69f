"""For ROUGE-Lsum, several lines under "References" may be one summary or several."""

import streamlit as st

from metrics_ui.i18n import t
from metrics_ui.web.widgets import fields
from metrics_ui.web.widgets.inputs import Pair


def references_meant(pair: Pair) -> list[str]:
    """The choice is in plain view, since it changes the score."""
    lines = pair.references
    row = st.container()  # Even with one line, so that typing a second does not rebuild what stands below.
    if len(lines) < 2:
        return lines
    with row.container(horizontal=True, vertical_alignment="center"):
        joined = fields.flag("one_reference", t("rouge-lsum.one_reference"), pair.is_sentence_a_line)
        reading = t("rouge-lsum.read_as_one" if joined else "rouge-lsum.read_as_several", count=len(lines))
        st.badge(reading, color="blue" if joined else "orange")
    return ["\n".join(lines)] if joined else lines
