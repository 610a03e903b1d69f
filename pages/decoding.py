import streamlit as st

from metrics_core.language_models.table import TableModel
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.web.models import model_choice
from metrics_ui.web.sections import decoding_views
from metrics_ui.web.widgets import examples, fields, inputs, show


def page() -> None:
    left, right = st.columns([3, 2])
    with right:
        source = model_choice.model_field("model", ["table"], label_visibility="collapsed")
        width = decoding_views.width_field()
    with inputs.examples_and_settings():
        options = decoding_views.search_settings()
    with left:
        if source == "table":
            table = fields.text("table", t("decoding.table"), examples.default("table"), area=True)
            fields.refuse_long(table)
            choice: model_choice.Choice | None = model_choice.Choice(
                lambda: TableModel.parse(fields.lines_of(table)), table
            )
        else:
            choice = model_choice.chosen(source, "The last ferry")
    if not choice:
        return

    found = choice.run("search", (width, repr(options)), lambda model: decoding_views.searches(model, width, options))
    show.player(search_scene(found.model, found.beam))
    show.notices(getattr(found.model, "notices", ()), found.beam.notices)
    decoding_views.side_by_side(found)
    show.formula(formulas.search_score(found.beam))
    decoding_views.reshaping(found)
    if isinstance(found.model, TableModel):
        rows = {" ".join(prefix): dict(row.top()) for prefix, row in found.model.rows.items()}
        arguments = "".join(f", {name}={value!r}" for name, value in options.items())
        show.python(
            f"model = mc.TableModel({rows})\n"
            f"best = mc.beam_search(model, width={width}{arguments}).best\nprint(best.tokens, best.probability)"
        )


page()
