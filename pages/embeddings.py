import streamlit as st

import metrics_core as mc
from metrics_core.tools.files.vectors import parse_vectors
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.embeddings import embeddings_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import examples, fields, inputs, show

MAX_WORDS, MAX_FEATURES = 30, 12

left, right = st.columns([3, 2])
with left:
    typed = fields.text("table", t("embeddings.table"), examples.default("table"), area=True)
with right:
    a = fields.text("a", t("embeddings.first"), examples.default("a"), also=fields.keeping("table"))
    b = fields.text("b", t("embeddings.second"), examples.default("b"), also=fields.keeping("table"))
inputs.examples_only()

fields.refuse_long(typed, limit=10_000)
header, *lines = fields.lines_of(typed.replace("−", "-")) or [""]
table = parse_vectors(t("embeddings.table_name"), list(enumerate(lines, 2)))
words, dimensions = table.vectors.shape
features = header.split()[-dimensions:]
if words > MAX_WORDS or dimensions > MAX_FEATURES or len(features) < dimensions or len(set(table.vocabulary)) < words:
    raise mc.InputError("bad_feature_table", words=MAX_WORDS, features=MAX_FEATURES)

show.player(embeddings_scene(table, features, a, b))
show.formula(*formulas.cosine(table, a, b))
score_charts.ranking(t("embeddings.chart"), dict(table.nearest(a, MAX_WORDS)) or {a: 1}, "cos")
rows = [[float(f"{value:.6g}") for value in row] for row in table.vectors.tolist()]
show.python(
    f"import numpy as np\n\ntable = mc.WordVectors({table.vocabulary}, np.array({rows}))\n"
    f"print(table.similarity({a!r}, {b!r}))"
)
