"""The models that the chain-rule, next-word and decoding pages can all run on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import LanguageModel
from metrics_core.recurrent.translator import Translator
from metrics_core.tools.pretrained.transformer import TransformerModel
from metrics_ui import costs, shipped
from metrics_ui.i18n import t
from metrics_ui.web.models import pretrained, toy_translator
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields

MAX_CHARACTERS = 2_000
USUAL_ENGLISH = "The last ferry leaves the island at six."

T = TypeVar("T")


@dataclass(frozen=True)
class Choice:
    make: Callable[[], LanguageModel]
    identity: Hashable
    code: str = ""
    """Python that makes the same `model`."""
    cost: costs.Cost = costs.FREE

    def run(self, name: str, inputs: Hashable, work: Callable[[LanguageModel], T]) -> T:
        """A network's work waits its turn, and is kept until the inputs change."""
        label = t("models.running")
        return jobs.remembered(name, (self.identity, inputs), label, lambda _: work(self.make()), self.cost)


@cache
def _built_in_trigrams(lang: str) -> NgramModel:
    return NgramModel(shipped.lines("harbour", lang), 3, "interpolation")


def model_field(key: str, own: Sequence[str], **more: Any) -> str:
    """The page's own kinds of model, and then the shared ones."""
    downloadable, names = list(pretrained.models()), fields.option_names("source")
    options = [*own, "trigram", "translator", *downloadable]
    return fields.choice(
        key, t("settings.source"), options, own[0], lambda o: o if o in downloadable else names(o), **more
    )


def chosen(
    option: str, prompt: str | None = None, *, seed_key: str = "seed", also: fields.AlsoEnter | None = None
) -> Choice | None:
    """Draws what the model needs: a download, a source sentence, and a prompt if one is given as the default.

    `seed_key` names the translator's seed on a page that has another, and `also` goes with an edit of the text.
    """
    if option == "trigram":
        lang = fields.pinned_language("corpus_language")
        sentences = f"shipped.lines('harbour', {lang!r})"
        code = f"from metrics_ui import shipped\n\nmodel = mc.NgramModel({sentences}, 3, 'interpolation')"
        return Choice(lambda: _built_in_trigrams(lang), (option, lang), code)
    if option == "translator":
        source = fields.text("korean", t("translation.korean"), toy_translator.USUAL_SOURCE, also=also)
        fields.refuse_long(source, limit=MAX_CHARACTERS)
        trained = toy_translator.chosen(seed_key)
        identity = (option, source, repr(trained.training))
        return Choice(lambda: Translator(trained.network, source), identity, trained.code(source))
    if not (weights := pretrained.weights(option)):
        return None
    given = ""
    if weights.reads_korean:
        given = fields.text("korean", t("translation.korean"), toy_translator.USUAL_SOURCE, also=also)
    elif weights.is_translator:
        label = t("models.source" if weights.task else "models.any_source")
        given = fields.text("english", label, USUAL_ENGLISH, also=also)
    elif prompt is not None:
        given = fields.text("prompt", t("models.prompt"), prompt, also=also)
    fields.refuse_long(given, limit=MAX_CHARACTERS)
    code = (
        "from metrics_core.downloads import hub\nfrom metrics_core.tools.pretrained import transformer\n\n"
        f"model = transformer.TransformerModel(transformer.load(hub.fetch({option!r})), {given!r})"
    )
    return Choice(lambda: TransformerModel(weights, given), (option, given), code, costs.HEAVY)
