from functools import partial

import streamlit as st

from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.catalogue import METRICS, by_family, family_of, marked_title
from metrics_core.support.progress import Progress, part_of
from metrics_core.tools.evaluation import Evaluation, evaluate, sacrebleu_arguments
from metrics_ui import costs
from metrics_ui.i18n import t
from metrics_ui.reports import Report
from metrics_ui.scenes.corpus import corpus_scene
from metrics_ui.web.charts import corpus_charts
from metrics_ui.web.sections import corpus_scores, corpus_views
from metrics_ui.web.sections.corpus_inputs import corpus_texts, source_field
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, inputs, settings, show

USUAL = [name for name, metric in METRICS.items() if metric.usual]
ON_REQUEST = [name for name, metric in METRICS.items() if metric.compared and not metric.usual]


def page() -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom"):
        source = source_field()
        with st.container(width=340):
            more = fields.several("more", t("corpus.more_metrics"), ON_REQUEST, [], marked_title)
        with inputs.settings_button():
            chosen = settings.convention(None, (*settings.TEXT, "stem"))
    own_settings = corpus_views.own_settings(more)
    given = corpus_texts(source)
    if not given:
        return
    texts = given.texts
    wanted = [metric for metric in USUAL + more if metric != "bertscore" or metric in own_settings]
    requests = [(metrics, chosen.arguments_for(metrics[0])) for metrics in by_family(wanted).values()]
    for metrics, arguments in requests:
        arguments |= own_settings.get(metrics[0], {})
        if family_of(metrics[0]) != "rouge":  # As in the lessons, only ROUGE stems.
            arguments.pop("stem", None)
    quoted = sacrebleu_arguments(chosen.preset, chosen.changes)

    def score(progress: Progress) -> tuple[Evaluation, Evaluation]:
        own = evaluate(texts, requests, progress=lambda share: progress(0.8 * share))
        return own, evaluate(texts, [(["bleu"], quoted)], progress=part_of(progress, 4, 5))

    identity = (given.identity, repr(requests), repr(chosen))
    cost = partial(costs.of_corpus, texts, [*requests, (["bleu"], quoted)])
    evaluation, quotable = jobs.remembered("evaluation", identity, t("corpus.scoring"), score, cost)
    corpus_scores.scores(evaluation, quotable)
    if chosen.changes.get("stem"):
        st.caption(t("corpus.stem_note"))

    systems, baseline = list(evaluation.results), None
    left, right = st.columns(2)
    with left:
        system = fields.numbered_choice("system", t("corpus.look_at"), systems, len(systems) - 1)
    if len(systems) > 1:
        with right:
            baseline = corpus_scores.baseline_field(systems, system)
        corpus_scores.significance(evaluation, quotable, baseline, system)
    corpus_scores.downloads(Report(evaluation, quotable, baseline))

    bleu = evaluation.results[system]["bleu"]
    assert isinstance(bleu, Bleu)
    st.header(t("corpus.adding_up"), anchor=False)
    show.player(corpus_scene(bleu, texts.line_numbers))
    scored = list(evaluation.results[system])
    if view.current().peek("metric") in set(ON_REQUEST) - set(scored):
        view.current().enter(metric=None)
    metric = fields.choice("metric", t("compare.metric"), scored, "bleu", marked_title, width=240)
    left, right = st.columns(2)
    with left:
        corpus_charts.histogram(evaluation.results[system][metric])
    with right:
        corpus_charts.by_length(
            {name: found[metric] for name, found in evaluation.results.items()}, bleu.lengths.longest_reference
        )
    corpus_views.mismatches(bleu, (identity, system))
    corpus_views.lines(evaluation, system, metric, chosen.arguments)
    corpus_scores.python(given.code, requests, quoted, None if baseline is None else (baseline, system))


page()
