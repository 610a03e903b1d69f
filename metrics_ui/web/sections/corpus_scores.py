"""The corpus page's scores, their test, and the downloads and code that give the same figures."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from metrics_core.scoring.catalogue import METRICS, marked_title
from metrics_core.tools.evaluation import Evaluation, Request, departures_from_sacrebleu
from metrics_ui import costs, exports
from metrics_ui.i18n import t, t_markdown, worded
from metrics_ui.reports import QUOTED, REPORTS, Report, scores_csv
from metrics_ui.web.charts import corpus_charts
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import fields, panels, show

SIGNIFICANT = 0.05


def scores(evaluation: Evaluation, quotable: Evaluation) -> None:
    figures = {system: Report(evaluation, quotable).figures(system) for system in evaluation.results}
    rows = [
        {t("corpus.system"): system} | {_title(metric): _with_interval(entry) for metric, entry in found.items()}
        for system, found in figures.items()
    ]
    st.dataframe(rows, hide_index=True)
    texts = evaluation.texts
    st.caption(t_markdown("corpus.scores_note", lines=len(texts.line_numbers), references=", ".join(texts.references)))
    if any(METRICS[metric].lower_is_better for found in evaluation.results.values() for metric in found):
        st.caption(t("corpus.lower_note"))
    if re.search("[가-힣]", "".join(next(iter(texts.references.values()))[:20])):
        st.caption(t("corpus.korean_note"))
    own = [
        found
        for system in figures
        for metric in evaluation.results[system]
        for found in evaluation.notices(system, metric)
    ]
    show.notices(own)
    quoted = [found for system in figures for found in quotable.notices(system, "bleu") if found not in own]
    for text in dict.fromkeys(worded(found, markdown=True) for found in quoted + departures_from_sacrebleu(texts)):
        st.info(t("corpus.about_quoted") + text)
    signatures = [entry["signature"] for entry in next(iter(figures.values())).values()]
    panels.folded_code(t("corpus.signatures"), "\n".join(signatures), key="corpus/signatures", language=None)


def _title(metric: str) -> str:
    return metric if metric == QUOTED else marked_title(metric)


def _with_interval(entry: Mapping[str, Any]) -> str:
    layout = "{:.2f}  [{:.1f}, {:.1f}]" if entry["out_of"] == 100 else "{:.4f}  [{:.3f}, {:.3f}]"
    return layout.format(entry["score"], *entry["interval"])


def baseline_field(systems: list[str], system: str) -> str:
    """Any system but the one that is looked at. The link holds its number among them all."""
    others = {str(number): name for number, name in enumerate(systems, 1) if name != system}
    fields.lapse_beyond("baseline", len(systems))
    if view.current().peek("baseline") == str(systems.index(system) + 1):
        view.current().enter(baseline=None)
    label, first = t("corpus.baseline"), next(iter(others))
    names = {number: f"{number}. {name}" for number, name in others.items()}
    return others[fields.choice("baseline", label, list(names), first, names.__getitem__, names_change=True)]


def significance(evaluation: Evaluation, quotable: Evaluation, baseline: str, system: str) -> None:
    """The figure to quote is the one that gets the verdict. The other metrics stand beside it."""
    figures = Report(evaluation, quotable, baseline).figures(system)
    difference, (low, high), p = (figures[QUOTED][key] for key in ("difference", "difference_interval", "p_value"))
    winner = figures[QUOTED]["better"]
    verdict = t_markdown("corpus.real", winner=winner) if round(p, 3) < SIGNIFICANT else t("corpus.luck")
    values = {"a": baseline, "b": system, "difference": difference, "low": low, "high": high, "p": p}
    st.markdown(f"{t_markdown('corpus.difference', **values)} {verdict}")
    left, right = st.columns(2)
    with left:
        differences = 100 * quotable.test(baseline, system, "bleu").differences
        corpus_charts.bootstrap(differences, t("corpus.bootstrap_chart"), QUOTED)
    rows = []
    for metric, entry in figures.items():
        signed = ("{:+.2f}" if metric == QUOTED else "{:+.4f}").format
        rows.append(
            {
                t("compare.metric"): _title(metric),
                t("corpus.difference_column"): signed(entry["difference"]),
                t("corpus.interval_column"): "[{}, {}]".format(*map(signed, entry["difference_interval"])),
                "p": f"{entry['p_value']:.3f}",
                t("corpus.better_column"): entry["better"] if round(entry["p_value"], 3) < SIGNIFICANT else "–",
            }
        )
    right.dataframe(rows, hide_index=True)
    right.caption(t("corpus.test_note"))


def downloads(report: Report) -> None:
    texts, results = report.evaluation.texts, report.evaluation.results
    longest = max(result.segments.sizes.max() for found in results.values() for result in found.values())
    fits = longest <= exports.XLSX_CELL_CHARACTERS and len(texts.systems) * len(texts.line_numbers) < exports.XLSX_ROWS
    cost = costs.of_lines_report(texts, results)
    with st.container(horizontal=True):
        show.download(t("corpus.scores_csv"), partial(scores_csv, report), "scores.csv")
        for kind, write in REPORTS.items():
            too_large = kind == "xlsx" and not fits
            reason = t("corpus.too_large_for_xlsx") if too_large else None
            name = "lines.csv" if kind == "csv" else f"scores.{kind}"
            show.download(
                t(f"corpus.report_{kind}"), partial(write, report), name, cost, disabled=too_large, help=reason
            )


def python(reading: str, requests: Sequence[Request], quoted: Mapping[str, Any], pair: tuple[str, str] | None) -> None:
    """`reading` is the code that sets `systems` and `references`, and the pair is a baseline and a system."""
    scoring = "".join(
        f"\n    results |= mc.corpus_scores({list(metrics)}, outputs, references{_written(arguments)})"
        for metrics, arguments in requests
    )
    code = f"""{reading}

for name, outputs in systems.items():
    quoted = mc.corpus_bleu(outputs, references{_written(quoted)})
    print(name, "sacreBLEU", 100 * quoted.score, [100 * end for end in quoted.confidence_interval()])
    results = {{}}{scoring}
    for metric, result in results.items():
        print(name, metric, result.score, result.confidence_interval())"""
    if pair:
        code += f"""

test = mc.paired_bootstrap(systems[{pair[0]!r}], systems[{pair[1]!r}], references, "bleu"{_written(quoted)})
print("difference", 100 * test.difference, "p", test.p_value)"""
    show.python(code)


def _written(arguments: Mapping[str, Any]) -> str:
    return "".join(f", {name}={value!r}" for name, value in arguments.items())
