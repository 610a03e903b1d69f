"""Where the sampling lesson's one distribution comes from, and the three sliders over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from metrics_core.language_models import sampling
from metrics_core.language_models.next_token import Distribution, LanguageModel
from metrics_core.language_models.typed_distribution import read_logits, read_probabilities, remarks_on_logits
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import Notice
from metrics_core.text.numbering import Tokens
from metrics_ui.i18n import t
from metrics_ui.web.models import model_choice
from metrics_ui.web.shell import view
from metrics_ui.web.widgets import examples, fields

TYPED = {"logits": read_logits, "typed": read_probabilities}
MAX_CHARACTERS, MAX_PREFIX = 5_000, 200


@dataclass(frozen=True)
class Source:
    logits: Floats
    name_of: Callable[[int], str]
    code: str
    """Python that makes the same `logits`."""
    notices: Sequence[Notice] = ()


def source(option: str) -> Source | None:
    return _typed(option) if option in TYPED else _from_a_model(option)


def _typed(option: str) -> Source:
    key = "logits" if option == "logits" else "probabilities"
    usual = next(example.values[key] for example in examples.examples() if key in example.values)
    text = fields.text(key, t(f"sampling.typed_{key}"), usual, area=True)
    fields.refuse_long(text, limit=MAX_CHARACTERS)
    found = TYPED[option](text)
    numbers, name_of = np.array([*found.values()]), [*found].__getitem__
    if option == "logits":
        code = f"logits = {numbers.tolist()}".replace("-inf", "float('-inf')")
        return Source(numbers, name_of, code, remarks_on_logits(found.values()))
    return Source(sampling.logits_of(numbers), name_of, _with_logits(f"p = {numbers.tolist()}", "p"))


def _from_a_model(option: str) -> Source | None:
    if not (choice := model_choice.chosen(option, "The last ferry", seed_key="training_seed")):
        return None
    # A pretrained model that continues a prompt has its field already.
    has_prompt = "prompt" in view.current().shown
    text = "" if has_prompt else fields.text("prefix", t("sampling.prefix"), "")
    fields.refuse_long(text, limit=MAX_PREFIX)

    def predict(model: LanguageModel) -> tuple[LanguageModel, Tokens, Distribution]:
        prefix = tuple(token for token in model.tokenize(text) if token != model.end) if text.strip() else ()
        return model, prefix, model.next_tokens([prefix])[0]

    model, prefix, found = choice.run("sampling", text, predict)
    code = _with_logits(f"{choice.code}\n[found] = model.next_tokens([{prefix!r}])", "found.probabilities")
    logits = sampling.logits_of(found.probabilities)
    return Source(logits, lambda at: model.shown(found.tokens[at]), code, (*model.notices, *model.remarks_on(text)))


def _with_logits(code: str, probabilities: str) -> str:
    return f"from metrics_core.language_models.sampling import logits_of\n{code}\nlogits = logits_of({probabilities})"
