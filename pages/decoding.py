import streamlit as st

from metrics_ui import formulas
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.web.models import model_choice
from metrics_ui.web.sections import decoding_views
from metrics_ui.web.widgets import examples, inputs, settings, show


def page() -> None:
    left, right = st.columns([3, 2])
    with right:
        source = model_choice.model_field(
            "model", ["table"], also=examples.dropping("reference"), label_visibility="collapsed"
        )
        width = decoding_views.width_field()
    with inputs.examples_and_settings():
        options = decoding_views.search_settings()
        convention = settings.convention("bleu")
    with left:
        choice = decoding_views.model_fields(source)
    if not choice:
        return

    found = choice.run("search", (width, repr(options)), lambda model: decoding_views.searches(model, width, options))
    show.player(search_scene(found.model, found.beam))
    show.notices(found.model.notices, found.beam.notices)
    decoding_views.side_by_side(found, convention)
    show.formula(formulas.search_score(found.beam))
    decoding_views.reshaping(found)
    show.python(decoding_views.code(choice, found, width, options))


page()
