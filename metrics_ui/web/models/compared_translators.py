"""The translators without and with attention: as shipped, or as this visitor has retrained them."""

import json
from dataclasses import dataclass
from functools import cache

from metrics_core.attending.comparison import EPOCHS, bleu_by_length, train_both
from metrics_core.recurrent.translation import Seq2seq
from metrics_core.support.progress import Progress
from metrics_core.support.rules import Whole
from metrics_ui import shipped
from metrics_ui.i18n import t
from metrics_ui.paths import asset
from metrics_ui.scenes.attentive_translation import Curves
from metrics_ui.web.shell import jobs
from metrics_ui.web.widgets import fields

MOST_EPOCHS = 40


@dataclass(frozen=True)
class Compared:
    networks: dict[str, Seq2seq]
    curves: Curves
    code: str
    """Python that makes the same `networks`."""


@cache
def as_shipped() -> Compared:
    curves = json.loads(asset("attention/held-out-bleu.json"))
    return Compared(shipped.compared_translators(), curves, "shipped.compared_translators()")


def training_fields() -> tuple[int, int]:
    """The seed and the epochs."""
    seed = fields.whole("seed", t("settings.seed"), 1, Whole(0, 999_999))
    return seed, fields.whole("epochs", t("attention.epochs", usual=EPOCHS), 4, Whole(1, MOST_EPOCHS))


def retrained(seed: int, epochs: int) -> Compared:
    """Training is seeded, so a link that holds the seed and the epochs reopens the same networks."""

    def train(progress: Progress) -> Compared:
        networks = train_both(shipped.pairs("training", "errands"), seed, epochs, progress)
        held_out = shipped.pairs("held-out", "errands")
        curves = {name: bleu_by_length(network, held_out) for name, network in networks.items()}
        code = f"comparison.train_both(shipped.pairs('training', 'errands'), seed={seed}, epochs={epochs})"
        return Compared(networks, curves, code)

    return jobs.remembered("compared-translators", (seed, epochs), t("language-model.training"), train)
