from collections.abc import Mapping

import numpy as np
import streamlit as st

from metrics_core.embeddings.embeddings import cosine
from metrics_core.support.numerals import read_number, split_numbers
from metrics_core.tools.files.vectors import read_feature_table
from metrics_ui.i18n import t
from metrics_ui.scenes.embeddings import embeddings_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import examples, fields, inputs, show, study


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    a, c = np.array([3, 4]), [read_number(written).value for written in split_numbers(attempt.strip("() "))]
    if len(c) != len(a) or max(map(abs, c)) > 10**6:
        return False, t("embeddings.attempt_size")
    dot, similarity = float(a @ c), float(cosine(a, np.array(c, float)))
    return dot > 24 and similarity < 0.5, t("embeddings.attempt", dot=dot, cosine=similarity)


study.challenge(judge)
left, middle, right = st.columns([4, 1, 1])
with left:
    typed = fields.text("table", t("embeddings.table"), examples.default("table"), area=True)
with middle:
    a = fields.text("a", t("embeddings.first"), examples.default("a"), also=fields.keeping("table"))
with right:
    b = fields.text("b", t("embeddings.second"), examples.default("b"), also=fields.keeping("table"))
inputs.examples_only()

fields.refuse_long(typed, limit=10_000)
features, table = read_feature_table(t("embeddings.table_name"), typed)

show.player(embeddings_scene(table, features, a, b))
with study.explanation():
    score_charts.ranking(t("embeddings.chart"), dict(table.nearest(a, len(table.vocabulary))) or {a: 1}, "cos")
rows = [[float(str(value)) for value in row] for row in table.vectors]  # With the digits that were typed.
show.python(
    f"import numpy as np\n\ntable = mc.WordVectors({table.vocabulary}, np.array({rows}))\n"
    f"print(table.similarity({a!r}, {b!r}))"
)
