import re
from collections.abc import Mapping

import streamlit as st

from metrics_core.attending.self_attention import Reading
from metrics_core.support.rules import Whole
from metrics_core.tools.pretrained.heads import heads_of
from metrics_ui import shipped
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.real_heads import heads_scene
from metrics_ui.scenes.self_attention import self_attention_scene
from metrics_ui.web.models import pretrained
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import examples, fields, inputs, show, study

TOY, MAX_CHARACTERS = "toy", 1_000


def language_of(text: str) -> str:
    return "ko" if re.search("[가-힣]", text) else "en"


def read(text: str, causal: bool = True) -> Reading:
    return shipped.toy_transformer(language_of(text)).read(text, causal)


def judge(attempt: str, givens: Mapping[str, str]) -> tuple[bool, str]:
    reading = read(attempt)
    [(word, chance)], count = reading.likeliest(1), len(reading.tokens)
    said = t("self-attention.attempt", count=count, word=word, p=number(chance, 3))
    return word == givens["word"] and count >= 5, said


def number_field(key: str, count: int, usual: int = 1) -> int:
    fields.lapse_beyond(key, count)
    return fields.whole(key, t(f"self-attention.{key}"), usual, Whole(1, count)) - 1


study.challenge(judge)
left, middle, for_layer, for_head = st.columns([6, 3, 2, 2])
with middle:
    options = [TOY, *pretrained.continuing_models()]
    model = fields.choice(
        "model", t("settings.source"), options, TOY, lambda o: t("self-attention.toy") if o == TOY else o
    )
with left:
    sentence = fields.text("words", t("self-attention.words"), examples.default("words"))


def with_the_toy() -> None:
    with for_layer:
        shown = number_field("head", len(shipped.toy_transformer("en").heads))
    with inputs.examples_and_settings():
        causal = fields.flag("causal", t("attention.causal"), True)
    fields.refuse_long(sentence, limit=MAX_CHARACTERS)
    reading = read(sentence, causal)
    show.player(self_attention_scene(reading, shown))
    show.notices(reading.notices)
    show.python(
        f"from metrics_ui import shipped\n\nmodel = shipped.toy_transformer({language_of(sentence)!r})\n"
        f"reading = model.read({sentence!r}, causal={causal})\nprint(reading.likeliest(2))\n"
        f"head = reading.working.heads[{shown}]\n"
        f"print(mc.attention(head.queries, head.keys, head.values, causal={causal}).weights.round(2))"
    )


def with_a_real_model() -> None:
    inputs.examples_only()
    fields.refuse_long(sentence, limit=MAX_CHARACTERS)
    if not (weights := pretrained.weights(model)):
        return
    heads = jobs.remembered("heads", (model, sentence), t("models.running"), lambda _: heads_of(weights, sentence))
    layers, count = heads.weights.shape[:2]
    with for_layer:
        layer = number_field("layer", layers)
    with for_head:
        shown = number_field("head", count)
    show.player(heads_scene(heads, layer, shown))
    show.notices(heads.notices)
    show.python(
        "from metrics_core.downloads import hub\nfrom metrics_core.tools.pretrained import heads, transformer\n\n"
        f"result = heads.heads_of(transformer.load(hub.fetch({model!r})), {sentence!r})\n"
        f"print(result.weights[{layer}, {shown}].round(2), result.likeliest)"
    )


if model == TOY:
    with_the_toy()
else:
    with_a_real_model()
