import streamlit as st

from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.catalogue import sacrebleu_signature, title_of
from metrics_core.support.progress import Progress, part_of
from metrics_core.tools.evaluation import Evaluation, evaluate
from metrics_ui.i18n import t
from metrics_ui.scenes.corpus import corpus_scene
from metrics_ui.web.charts import corpus_charts
from metrics_ui.web.sections import corpus_views
from metrics_ui.web.sections.corpus_inputs import LIGHT_BYTES, corpus_texts, source_field
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields, inputs, settings, show

FAMILIES = (["bleu"], ["chrf"], ["rouge1", "rouge2", "rougeL"])


def page() -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        source = source_field()
        with inputs.settings_button():
            chosen = settings.convention(None)
    given = corpus_texts(source)
    if not given:
        return
    texts, identity = given
    heavy = sum(sum(map(len, lines)) for lines in texts.systems.values()) > LIGHT_BYTES // 2

    def score(progress: Progress) -> tuple[Evaluation, Evaluation]:
        requests = [(metrics, chosen.arguments_for(metrics[0])) for metrics in FAMILIES]
        own = evaluate(texts, requests, progress=lambda share: progress(0.85 * share))
        comparable = {
            name: value
            for name, value in chosen.changes.items()
            if chosen.preset == "sacrebleu" or value in ("ko-mecab", "zh", "char", "intl")
        }
        return own, evaluate(
            texts, [(["bleu"], {"preset": "sacrebleu", **comparable})], 0, progress=part_of(progress, 6, 7)
        )

    identity = (identity, repr(chosen))
    evaluation, quotable = jobs.remembered("evaluation", identity, t("corpus.scoring"), score, heavy)
    systems = list(evaluation.results)
    corpus_views.scores(evaluation, quotable, [sacrebleu_signature(quotable.results[systems[0]]["bleu"])])

    boxes = st.columns(3)
    with boxes[0]:
        system = fields.numbered_choice("system", t("corpus.look_at"), systems, len(systems) - 1)
    with boxes[1]:
        metric = fields.choice("metric", t("compare.metric"), list(evaluation.results[system]), "bleu", title_of)
    if len(systems) > 1:
        with boxes[2]:
            baseline = fields.numbered_choice("baseline", t("corpus.baseline"), systems, int(system == systems[0]))
        corpus_views.significance(evaluation, baseline, system, metric)

    bleu = evaluation.results[system]["bleu"]
    assert isinstance(bleu, Bleu)
    st.header(t("corpus.adding_up"), anchor=False)
    show.player(corpus_scene(bleu, texts.line_numbers))
    left, right = st.columns(2)
    with left:
        corpus_charts.histogram(evaluation.results[system][metric])
    with right:
        corpus_charts.by_length({name: found[metric] for name, found in evaluation.results.items()}, bleu.lengths[:, 1])
    corpus_views.mismatches(bleu, (identity, system), heavy)
    corpus_views.lines(evaluation, system, metric, chosen.arguments)
    corpus_views.downloads(evaluation)
    candidates, references = zip(
        *(texts.pair(system, at) for at in range(min(2, len(texts.line_numbers)))), strict=True
    )
    show.python(
        f"candidates = {list(candidates)}  # …\nreferences = {list(references)}  # …\n"
        f"result = mc.corpus_bleu(candidates, references, **{chosen.arguments_for('bleu')})\n"
        "print(result.score, result.confidence_interval())\nprint(result.to_frame())"
    )


page()
