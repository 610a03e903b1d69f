import streamlit as st

import metrics_core as mc
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.scenes.kit.limits import MOST_SINGLE_STEPS
from metrics_ui.web.sections import path_views
from metrics_ui.web.shell import navigation, view
from metrics_ui.web.widgets import inputs, settings, show

path_views.resume()
pair = inputs.pair()
with inputs.examples_and_settings():
    chosen = settings.convention(None)
scores = st.container()

path_views.path()
path_views.record()

bleu = mc.sentence_bleu(pair.candidate, pair.references, **chosen.arguments_for("bleu"))
rouge = {
    name: mc.sentence_rouge(pair.candidate, pair.references, name, **chosen.arguments_for(name))
    for name in ("rouge1", "rougeL")
}
cards = {
    "clipping": (t("home.precision"), ratio(bleu.precisions[0]), bleu.preset),
    "brevity-penalty": (t("home.penalty"), number(bleu.brevity_penalty), bleu.preset),
    "bleu": ("BLEU", number(bleu.score), bleu.preset),
    "rouge-n": ("ROUGE-1 F", number(rouge["rouge1"].score), rouge["rouge1"].preset),
    "rouge-l": ("ROUGE-L F", number(rouge["rougeL"].score), rouge["rougeL"].preset),
}
with scores:
    with st.container(horizontal=True):
        for lesson, (label, value, preset) in cards.items():
            with st.container(border=True, gap=None, key=f"score-{lesson}"):
                st.metric(label if chosen.preset == "textbook" else f"{label} ({preset})", value)
                navigation.link_to(
                    lesson,
                    t("home.working"),
                    view.current().shown,
                    icon=":material/arrow_forward:",
                    icon_position="right",
                )
    if sum(map(len, bleu.tokens)) <= MOST_SINGLE_STEPS:
        words = mc.sentence_bleu(pair.candidate, pair.references, **chosen.arguments_for("bleu"), max_order=1)
        show.player(clipping_scene([words]), "preview")
    else:
        show.tokens(bleu.tokens)
    show.notices(bleu.notices, *(result.notices for result in rouge.values()))
