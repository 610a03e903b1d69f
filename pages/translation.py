import streamlit as st

import metrics_core as mc
from metrics_core.recurrent.translator import Translator
from metrics_core.support.rules import Whole
from metrics_ui import formulas
from metrics_ui.formats import number
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.translation import translation_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import toy_translator
from metrics_ui.web.sections import decoding_views
from metrics_ui.web.shell import navigation
from metrics_ui.web.widgets import examples, fields, inputs, settings, show

left, right = st.columns(2)
with left:
    drop_reference = examples.dropping("english")
    source = fields.text("korean", t("translation.korean"), examples.default("korean"), live=False, also=drop_reference)
with right:
    usual = examples.default("english") if source == examples.default("korean") else ""
    reference = fields.text("english", t("translation.english"), usual, live=False, also=fields.keeping("korean"))
with inputs.examples_and_settings():
    width = fields.whole("width", t("decoding.width"), 3, Whole(2, 10))
    convention = settings.convention("bleu")
st.caption(t("translation.toy"))
working = st.container()
st.header(t("translation.training"), anchor=False)
trained = toy_translator.chosen()
left, right = st.columns(2)
with left:
    score_charts.lines(
        t("word2vec.loss_chart"),
        {t("word2vec.loss"): trained.network.losses},
        (t("word2vec.epoch_axis"), t("word2vec.loss")),
    )
with right:
    widths = [str(at) for at in range(1, len(trained.bleu_by_width) + 1)]
    score_charts.bars(t("translation.by_width"), widths, {"BLEU": trained.bleu_by_width}, (t("decoding.width"), "BLEU"))
    st.caption(" · ".join(f"k = {k}: {score:.3f}" for k, score in zip(widths, trained.bleu_by_width, strict=True)))
    if min(trained.bleu_by_width) == 1:
        st.caption(t("translation.all_perfect"))
with st.expander(t("translation.vocabulary")):
    st.text(" ".join(trained.network.source_words))
    st.text(" ".join(trained.network.target_words[:-2]))

with working, show.errors_here():
    fields.refuse_long(source, reference, limit=2_000)
    model = Translator(trained.network, source)
    searches = {"greedy": mc.greedy_search(model), "beam": mc.beam_search(model, width)}
    try:
        forced, problem = model.tokenize(reference) if reference.strip() else None, None
    except mc.InputError as error:
        forced, problem = None, error
    show.player(translation_scene(model, searches["greedy"].best.tokens, forced))
    if problem:
        st.info(t("translation.no_forcing") + " " + worded(problem, markdown=True))
    for box, (name, search) in zip(st.columns(2, border=True), searches.items(), strict=True):
        output = model.text(search.best.tokens)
        with box:
            st.markdown(f"**{t(f'decoding.{name}')}** · P = {number(search.best.probability)}")
            st.code(output, language=None, wrap_lines=True)
            if reference.strip():
                decoding_views.bleu_link(output, reference, convention)
    same_model = {"korean": source, **trained.training, **decoding_views.convention_in_link()}
    tree = {"model": "translator", "width": str(width), "reference": reference, **same_model}
    product = {"source": "translator", "sentence": output, **same_model}
    with st.container(horizontal=True):
        navigation.link_to("decoding", t("decoding.tree"), tree, icon=":material/arrow_forward:")
        navigation.link_to("chain-rule", None, product, icon=":material/arrow_forward:")
    show.formula(formulas.TRANSLATION)
    show.python(
        f"{trained.code(source)}\nfor search in (mc.greedy_search(model), mc.beam_search(model, width={width})):\n"
        "    print(model.text(search.best.tokens), search.best.probability)"
    )
