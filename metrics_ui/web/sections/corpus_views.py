"""What the corpus page shows about one system's lines."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.catalogue import marked_title, merit
from metrics_core.scoring.meaning_settings import LAYERS
from metrics_core.tools.evaluation import Evaluation
from metrics_core.tools.mismatches import MAX_ORDER, commonest_mismatches
from metrics_ui import costs
from metrics_ui.formats import setting
from metrics_ui.i18n import t, t_markdown
from metrics_ui.web.models import encoders
from metrics_ui.web.shell import jobs, navigation, view
from metrics_ui.web.widgets import fields, inputs, panels

MOST_ROWS = 3_000
"""Sent to the browser at once. The server sorts all the lines first."""
TABLE = "corpus/lines"
LESSONS_FOR_A_LINE = ("clipping", "brevity-penalty", "bleu", "rouge-n", "rouge-l", "chrf", "edit-distance", "ter")


def mismatches(result: Bleu, identity: Hashable) -> None:
    st.header(t("corpus.mismatches"), anchor=False)
    orders = [str(n) for n in range(1, MAX_ORDER + 1)]
    n = int(
        fields.choice(
            "order_n", t("settings.n"), orders, "1", "{}-gram".format, buttons=True, label_visibility="collapsed"
        )
    )
    work = partial(commonest_mismatches, result.segments, result.settings, n, 10)
    found = jobs.remembered(
        "mismatches", (identity, n), t("corpus.scoring"), work, costs.of_mismatches(int(result.segments.sizes.sum()))
    )
    for box, (key, counts) in zip(st.columns(2), (("missed", found.missed), ("invented", found.invented)), strict=True):
        columns = {
            t(f"corpus.{key}"): [" ".join(gram) for gram, _ in counts],
            t("language-model.count"): [count for _, count in counts],
        }
        box.dataframe(columns, hide_index=True, height="content")


def lines(evaluation: Evaluation, system: str, metric: str, arguments: dict[str, Any]) -> None:
    st.header(t("corpus.lines"), anchor=False)
    numbers = np.asarray(evaluation.texts.line_numbers)
    own = evaluation.results[system][metric].line_scores
    with st.container(horizontal=True, vertical_alignment="bottom"):
        order = fields.choice(
            "order", t("corpus.order"), ["worst", "best", "file"], "worst", fields.option_names("order"), buttons=True
        )
        typed = fields.text("line", t("corpus.open_line"), "", live=False, width=160).strip()
    # Many lines have a BLEU of 0, and chrF still tells them apart.
    merits = np.array([evaluation.results[system]["chrf"].line_scores, merit(metric, own)])
    shown = np.lexsort({"worst": merits, "best": -merits, "file": numbers[None]}[order])[:MOST_ROWS]
    frame = evaluation.to_frame(system, shown.tolist())
    config = {
        name: st.column_config.NumberColumn(marked_title(name), format="%.3f") for name in evaluation.results[system]
    }
    wanted = np.flatnonzero(numbers == (int(typed) if typed.isdecimal() and len(typed) < 10 else 0))

    # The tick and the typed number are one choice: each follows the other.
    ticked = np.flatnonzero(np.isin(shown, wanted)).tolist()

    def take_tick() -> None:
        if (rows := st.session_state[TABLE]["selection"]["rows"]) != ticked:  # Streamlit repeats its reports.
            ticked[:] = rows
            view.current().enter(line=str(numbers[shown[rows[0]]]) if rows else None)

    st.session_state[TABLE] = {"selection": {"rows": list(ticked)}}
    st.dataframe(
        frame, hide_index=True, column_config=config, key=TABLE, on_select=take_tick, selection_mode="single-row"
    )
    st.caption(
        t("corpus.rows_cut", shown=MOST_ROWS, lines=len(numbers)) if len(numbers) > MOST_ROWS else t("corpus.rows_help")
    )
    if typed and not len(wanted):
        st.warning(t_markdown("corpus.no_such_line", line=typed))
        return
    index = int(wanted[0] if len(wanted) else shown[0])
    candidate, references = evaluation.texts.pair(system, index)
    # In a lesson each line is a reference, so a line break inside one must go.
    link = {"candidate": candidate, "references": "\n".join(" ".join(text.split("\n")) for text in references)}
    link |= {name: setting(value) for name, value in arguments.items()}
    with st.container(border=True):
        st.markdown(t("corpus.open_in", line=int(numbers[index])))
        panels.text("\n".join([candidate, *references])[:5_000])
        with st.container(horizontal=True):
            for lesson in LESSONS_FOR_A_LINE:
                values = {key: text for key, text in link.items() if key != "stem" or lesson.startswith("rouge")}
                navigation.link_to(lesson, values=values, icon=":material/arrow_forward:")


def own_settings(metrics: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Asks what METEOR and BERTScore need, if they are among these. BERTScore has none until its encoder is here."""
    found: dict[str, dict[str, Any]] = {}
    if "meteor" in metrics:
        found["meteor"] = inputs.synonyms("")
    if "bertscore" in metrics and encoders.is_ready(encoder := encoders.encoder_field(list(LAYERS))):
        found["bertscore"] = {"encoder": encoder}
    return found
