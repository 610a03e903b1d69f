from collections.abc import Mapping

import streamlit as st

from metrics_core.embeddings.transfer_learning import Classifier, read_labelled
from metrics_core.embeddings.vectors import one_hot
from metrics_core.embeddings.word2vec_settings import Settings
from metrics_core.scoring.tokens import tokenize
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.scenes.transfer_learning import transfer_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.models import corpus_choice, vector_choice
from metrics_ui.web.widgets import examples, fields, inputs, show, study

MAX_CHARACTERS = 3_000


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    table = shipped.word2vec("reviews", vector_choice.language_of(givens["word"]), Settings())
    classifier = Classifier(table, read_labelled(fields.lines_of(examples.default("training"))))
    tokens = tokenize(attempt)
    chance = classifier.chance_positive(tokens)
    return givens["word"] in tokens and chance > 0.8, t("transfer-learning.attempt", chance=chance)


study.challenge(judge)
boxes, texts = st.columns(3), {}
for box, key in zip(boxes, ("training", "tests"), strict=False):
    with box:
        texts[key] = fields.text(key, t(f"transfer-learning.{key}"), examples.default(key), area=True)
with boxes[2]:
    option = vector_choice.vectors_field(["built-in", "english", "multilingual"])
inputs.examples_only()

fields.refuse_long(*texts.values(), limit=MAX_CHARACTERS)
training, tests = (read_labelled(fields.lines_of(text)) for text in texts.values())
vectors = vector_choice.chosen(option, "reviews", vector_choice.language_of(texts["training"]))
tables = {
    t("embeddings.one_hot"): one_hot([token for example in training for token in example.tokens]),
    t("transfer-learning.pretrained"): vectors.table,
}
classifiers = {name: Classifier(table, training) for name, table in tables.items()}
show.player(transfer_scene(classifiers, training, tests))
st.caption(vectors.note)
accuracy = {
    name: [sum(map(found.is_right, group)) / len(group) for group in (training, tests)]
    for name, found in classifiers.items()
}
with study.explanation():
    groups = [t("transfer-learning.on_training"), t("transfer-learning.on_tests")]
    score_charts.bars(t("transfer-learning.accuracy"), groups, accuracy, ("", ""))
lists = "\n".join(corpus_choice.list_code(key, fields.lines_of(text)) for key, text in texts.items())
show.python(f"""from metrics_core.embeddings.transfer_learning import Classifier, read_labelled
from metrics_core.embeddings.vectors import one_hot
{vectors.code}
{lists}
examples = read_labelled(training)
words = [token for example in examples for token in example.tokens]
for table in (one_hot(words), vectors):
    classifier = Classifier(table, examples)
    print([classifier.chance_positive(test.tokens) for test in read_labelled(tests)])""")
