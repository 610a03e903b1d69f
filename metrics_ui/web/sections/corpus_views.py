"""What the corpus page shows about an evaluation."""

import re
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.catalogue import title_of
from metrics_core.tools.evaluation import Evaluation
from metrics_core.tools.mismatches import MAX_ORDER, commonest_mismatches
from metrics_ui import exports
from metrics_ui.formats import setting
from metrics_ui.i18n import t, t_markdown
from metrics_ui.reports import REPORTS
from metrics_ui.web.charts import corpus_charts
from metrics_ui.web.shell import jobs, navigation
from metrics_ui.web.widgets import fields, show

MOST_ROWS = 3_000
"""Sent to the browser at once. The server sorts all the lines first."""
SIGNIFICANT = 0.05
LESSONS_FOR_A_LINE = ("clipping", "brevity-penalty", "bleu", "rouge-n", "rouge-l", "chrf")


def scores(evaluation: Evaluation, quotable: Evaluation, sacrebleu_signatures: Sequence[str]) -> None:
    rows = []
    for system, results in evaluation.results.items():
        row = {t("corpus.system"): system, "sacreBLEU": f"{100 * quotable.results[system]['bleu'].score:.2f}"}
        for metric, result in results.items():
            low, high = evaluation.interval(system, metric)
            row[title_of(metric)] = f"{result.score:.4f}  [{low:.3f}, {high:.3f}]"
        rows.append(row)
    st.dataframe(rows, hide_index=True)
    texts = evaluation.texts
    st.caption(t_markdown("corpus.scores_note", lines=len(texts.line_numbers), references=", ".join(texts.references)))
    if re.search("[가-힣]", "".join(next(iter(texts.references.values()))[:20])):
        st.caption(t("corpus.korean_note"))
    show.notices(*(result.notices for results in evaluation.results.values() for result in results.values()))
    with st.expander(t("corpus.signatures")):
        signatures = [result.signature for result in next(iter(evaluation.results.values())).values()]
        st.code("\n".join([*sacrebleu_signatures, *signatures]), language=None, wrap_lines=True)


def significance(evaluation: Evaluation, baseline: str, system: str, metric: str) -> None:
    test = evaluation.test(baseline, system, metric)
    low, high = test.interval
    winner = system if test.difference > 0 else baseline
    values = {"metric": title_of(metric), "a": baseline, "b": system, "difference": test.difference, "p": test.p_value}
    corpus_charts.bootstrap(test.differences, t("corpus.bootstrap_chart"), title_of(metric))
    verdict = t_markdown("corpus.real", winner=winner) if round(test.p_value, 3) < SIGNIFICANT else t("corpus.luck")
    st.markdown(t_markdown("corpus.difference", **values, low=low, high=high) + " " + verdict)


def mismatches(result: Bleu, identity: Hashable, heavy: bool) -> None:
    st.header(t("corpus.mismatches"), anchor=False)
    orders = [str(n) for n in range(1, MAX_ORDER + 1)]
    n = int(
        fields.choice(
            "order_n", t("settings.n"), orders, "1", "{}-gram".format, buttons=True, label_visibility="collapsed"
        )
    )
    work = partial(commonest_mismatches, result.segments, result.settings, n, 10)
    found = jobs.remembered("mismatches", (identity, n), t("corpus.scoring"), work, heavy)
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
        typed = fields.text("line", t("corpus.open_line"), "", width=160).strip()
    # Many lines have a BLEU of 0, and chrF still tells them apart.
    merits = np.array([evaluation.results[system]["chrf"].line_scores, own])
    shown = np.lexsort({"worst": merits, "best": -merits, "file": numbers[None]}[order])[:MOST_ROWS]
    frame = evaluation.to_frame(system, shown.tolist())
    config = {name: st.column_config.NumberColumn(title_of(name), format="%.3f") for name in evaluation.results[system]}
    table = st.dataframe(frame, hide_index=True, column_config=config, on_select="rerun", selection_mode="single-row")
    st.caption(
        t("corpus.rows_cut", shown=MOST_ROWS, lines=len(numbers)) if len(numbers) > MOST_ROWS else t("corpus.rows_help")
    )

    selected = table["selection"]["rows"]
    wanted = np.flatnonzero(numbers == (int(typed) if typed.isdecimal() and len(typed) < 10 else 0))
    if typed and not len(wanted) and not selected:
        st.warning(t_markdown("corpus.no_such_line", line=typed))
        return
    index = int(shown[selected[0]] if selected else wanted[0] if len(wanted) else shown[0])
    candidate, references = evaluation.texts.pair(system, index)
    # In a lesson each line is a reference, so a line break inside one must go.
    link = {"candidate": candidate, "references": "\n".join(" ".join(text.split("\n")) for text in references)}
    link |= {name: setting(value) for name, value in arguments.items()}
    with st.container(border=True):
        st.markdown(t("corpus.open_in", line=int(numbers[index])))
        st.code("\n".join([candidate, *references])[:5_000], language=None, wrap_lines=True)
        with st.container(horizontal=True):
            for lesson in LESSONS_FOR_A_LINE:
                navigation.link_to(lesson, values=link, icon=":material/arrow_forward:")


def downloads(evaluation: Evaluation) -> None:
    texts = evaluation.texts
    sizes = (result.segments.sizes.max() for found in evaluation.results.values() for result in found.values())
    fits = (
        max(sizes) <= exports.XLSX_CELL_CHARACTERS and len(texts.systems) * len(texts.line_numbers) < exports.XLSX_ROWS
    )
    with st.container(horizontal=True):
        for kind, report in REPORTS.items():
            too_large = kind == "xlsx" and not fits
            reason = t("corpus.too_large_for_xlsx") if too_large else None
            show.download(kind.upper(), partial(report, evaluation), f"scores.{kind}", disabled=too_large, help=reason)
