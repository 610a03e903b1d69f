from collections.abc import Mapping

import streamlit as st

import metrics_core as mc
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.web.models import model_choice
from metrics_ui.web.sections import decoding_views
from metrics_ui.web.widgets import examples, inputs, settings, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    a = float(mc.chain_rule([attempt]).probability)
    model = mc.TableModel({"": {"a": a, "b": 1 - a}, "a": {"x": 0.6, "y": 0.4}, "b": {"x": 0.9, "y": 0.1}})
    greedy, best = mc.greedy_search(model).best, mc.exhaustive_search(model).best
    words = {"greedy": model.text(greedy.tokens), "best": model.text(best.tokens)}
    said = t("decoding.attempt", **words, p=number(greedy.probability), best_p=number(best.probability))
    return greedy != best, said


def page() -> None:
    study.challenge(judge)
    left, middle, right = st.columns([9, 4, 3])
    with middle:
        source = model_choice.model_field("model", ["table"], also=examples.dropping("reference"))
    with right:
        width = decoding_views.width_field()
    with inputs.examples_and_settings():
        options = decoding_views.search_settings()
        convention = settings.convention("bleu")
    with left:
        choice = decoding_views.model_fields(source)
    if not choice:
        return

    found = choice.run("search", (width, repr(options)), lambda model: decoding_views.searches(model, width, options))
    show.player(search_scene(found.model, found.beam, found.greedy))
    show.notices(found.model.notices, found.beam.notices)
    with study.explanation():
        decoding_views.side_by_side(found, convention)
    reshaped = decoding_views.reshaping(found)
    show.python(f"import math\n\n{decoding_views.code(choice, found, width, options)}\n{reshaped}")


page()
