"""The models that the chain-rule, next-word and decoding pages can all run on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import LanguageModel
from metrics_core.recurrent.translator import Translator
from metrics_core.tools.pretrained.transformer import TransformerModel
from metrics_ui.i18n import t
from metrics_ui.paths import asset
from metrics_ui.web.models import pretrained, toy_translator
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields

MAX_CHARACTERS = 2_000

T = TypeVar("T")


@dataclass(frozen=True)
class Choice:
    make: Callable[[], LanguageModel]
    identity: Hashable
    is_heavy: bool = False

    def run(self, name: str, inputs: Hashable, work: Callable[[LanguageModel], T]) -> T:
        """A network's work waits its turn, and is kept until the inputs change."""
        label = t("models.running")
        return jobs.remembered(name, (self.identity, inputs), label, lambda _: work(self.make()), self.is_heavy)


def built_in_lines(name: str, lang: str) -> list[str]:
    return asset(f"corpora/{name}.{lang}.txt").splitlines()


@cache
def _built_in_trigrams(lang: str) -> NgramModel:
    return NgramModel(built_in_lines("harbour", lang), 3, "interpolation")


def model_field(key: str, own: Sequence[str], **more: Any) -> str:
    """The page's own kinds of model, and then the shared ones."""
    downloadable, names = list(pretrained.models()), fields.option_names("source")
    options = [*own, "trigram", "translator", *downloadable]
    return fields.choice(
        key, t("settings.source"), options, own[0], lambda o: o if o in downloadable else names(o), **more
    )


def chosen(option: str, prompt: str | None = None) -> Choice | None:
    """Draws what the model needs: a download, a source sentence, and a prompt if one is given as the default."""
    if option == "trigram":
        written_in = fields.pinned_language("corpus_language")
        return Choice(lambda: _built_in_trigrams(written_in), (option, written_in))
    if option == "translator":
        source = fields.text("korean", t("translation.korean"), toy_translator.USUAL_SOURCE)
        fields.refuse_long(source, limit=MAX_CHARACTERS)
        trained = toy_translator.chosen()
        return Choice(lambda: Translator(trained.network, source), (option, source, repr(trained.training)))
    if not (weights := pretrained.weights(option)):
        return None
    given = ""
    if weights.is_translator:
        given = fields.text("english", t("models.source"), "The last ferry leaves the island at six.")
    elif prompt is not None:
        given = fields.text("prompt", t("models.prompt"), prompt)
    fields.refuse_long(given, limit=MAX_CHARACTERS)
    return Choice(lambda: TransformerModel(weights, given), (option, given), is_heavy=True)
