from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_core.recurrent.translator import Translator
from metrics_core.support.rules import Whole
from metrics_ui import shipped
from metrics_ui.formats import number
from metrics_ui.i18n import t, worded
from metrics_ui.scenes.translation import translation_scene
from metrics_ui.web.sections import decoding_views, translation_views
from metrics_ui.web.shell import navigation, page
from metrics_ui.web.widgets import examples, fields, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    model = Translator(shipped.translator(), attempt)
    output = model.text(mc.greedy_search(model).best.tokens)
    said = t("translation.attempt", output=output)
    if output == givens["wanted"] and shipped.glosses()[model.source[0]][0] != "teacher":
        return False, f"{said} {t('translation.attempt_order')}"
    return output == givens["wanted"], said


study.challenge(judge)
left, right = st.columns(2)
with left:
    drop_reference = examples.dropping("english")
    source = fields.text("korean", t("translation.korean"), examples.default("korean"), also=drop_reference)
with right:
    usual = examples.default("english") if source == examples.default("korean") else ""
    reference = fields.text("english", t("translation.english"), usual, also=fields.keeping("korean"))
with inputs.examples_and_settings():
    width = fields.whole("width", t("decoding.width"), 3, Whole(2, 10))
    convention = settings.convention("bleu")
with page.current().controls or st.container():
    translation_views.vocabulary(source, drop_reference, "translation", shipped.translator())
working = st.container()
with study.explanation():
    trained = translation_views.training()

with working, show.errors_here():
    fields.refuse_long(source, reference, limit=2_000)
    model = Translator(trained.network, source)
    searches = {"greedy": mc.greedy_search(model), "beam": mc.beam_search(model, width)}
    try:
        forced, problem = model.tokenize(reference) if reference.strip() else None, None
    except mc.InputError as error:
        forced, problem = None, error
    show.player(translation_scene(model, searches["greedy"].best, searches["beam"].best, forced))
    if problem:
        st.info(t("translation.no_forcing") + " " + worded(problem, markdown=True))
    for box, (name, search) in zip(st.columns(2, border=True), searches.items(), strict=True):
        output = model.text(search.best.tokens)
        with box:
            st.markdown(f"**{t(f'decoding.{name}')}** · P = {number(search.best.probability)}")
            st.text(output)
            if reference.strip():
                decoding_views.bleu_link(output, reference, convention)
    same_model = {"korean": source, **trained.training, **decoding_views.convention_in_link()}
    tree = {"model": "translator", "width": str(width), "reference": reference, **same_model}
    product = {"source": "translator", "sentence": output, **same_model}
    with st.container(horizontal=True):
        navigation.link_to("decoding", t("decoding.tree"), tree, icon=":material/arrow_forward:")
        navigation.link_to("chain-rule", None, product, icon=":material/arrow_forward:")
    show.python(
        f"{trained.code(source)}\nfor search in (mc.greedy_search(model), mc.beam_search(model, width={width})):\n"
        "    print(model.text(search.best.tokens), search.best.probability)"
    )
