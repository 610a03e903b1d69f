import metrics_core as mc
from metrics_core.recurrent.experiments import read_sentence
from metrics_core.support.rules import Whole
from metrics_ui import formulas
from metrics_ui.i18n import t
from metrics_ui.scenes.rnn import rnn_scene
from metrics_ui.web.charts import score_charts
from metrics_ui.web.widgets import fields, inputs, show

MAX_TOKENS = 40

sentence = inputs.sentence()
with inputs.examples_and_settings():
    size = fields.whole("size", t("rnn.size"), 3, Whole(1, 6))
    seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999))

fields.refuse_long(sentence)
if not (tokens := mc.tokenize(sentence)):
    raise mc.InputError("no_words")
if len(tokens) > MAX_TOKENS:
    raise mc.InputError("too_many_tokens", count=len(tokens), limit=MAX_TOKENS)
rnn, lstm = (read_sentence(kind, tokens, size, seed) for kind in ("rnn", "lstm"))
show.player(rnn_scene(tokens, rnn, lstm))
show.formula(*formulas.RECURRENT)
cell_states = {f"c[{unit}]": [state.c[0, unit] for state in lstm.states[1:]] for unit in range(size)}
score_charts.lines(t("rnn.cell_chart"), cell_states, ("t", "c"))
show.python(
    "from metrics_core.recurrent.experiments import read_sentence\n\n"
    f"tokens = mc.tokenize({sentence!r})\n"
    "for kind in ('rnn', 'lstm'):\n"
    f"    print(kind, read_sentence(kind, tokens, size={size}, seed={seed}).states[-1].h[0].tolist())"
)
