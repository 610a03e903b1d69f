import streamlit as st

from metrics_core.tools.files.vectors import read_feature_table
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.embeddings import embeddings_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import examples, fields, inputs, show

left, right = st.columns([3, 2])
with left:
    typed = fields.text("table", t("embeddings.table"), examples.default("table"), area=True)
with right:
    a = fields.text("a", t("embeddings.first"), examples.default("a"), also=fields.keeping("table"))
    b = fields.text("b", t("embeddings.second"), examples.default("b"), also=fields.keeping("table"))
inputs.examples_only()

fields.refuse_long(typed, limit=10_000)
features, table = read_feature_table(t("embeddings.table_name"), typed)

show.player(embeddings_scene(table, features, a, b))
show.formula(*formulas.cosine(table, a, b))
score_charts.ranking(t("embeddings.chart"), dict(table.nearest(a, len(table.vocabulary))) or {a: 1}, "cos")
rows = [[float(str(value)) for value in row] for row in table.vectors]  # With the digits that were typed.
show.python(
    f"import numpy as np\n\ntable = mc.WordVectors({table.vocabulary}, np.array({rows}))\n"
    f"print(table.similarity({a!r}, {b!r}))"
)
