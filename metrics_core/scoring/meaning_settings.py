"""The settings of the metrics that look past spelling: METEOR and BERTScore."""

from dataclasses import dataclass
from typing import Annotated

from metrics_core.scoring.settings import Settings
from metrics_core.support.rules import Between, Flag, OneOf, Whole
from metrics_core.text.synonyms import Synonyms

TOY = "toy"
USUAL_ENCODER = "distilbert/distilbert-base-uncased"
LAYERS = {
    USUAL_ENCODER: 5,
    "google-bert/bert-base-uncased": 9,
    "google-bert/bert-base-multilingual-cased": 9,
}
"""The encoders on offer, each with the layer that BERTScore's authors found to agree best with people."""


@dataclass(frozen=True, kw_only=True)
class MeteorSettings(Settings):
    title = "METEOR"

    alignment: Annotated[str, OneOf(("fewest-chunks", "from-the-end"))] = "fewest-chunks"
    match_stems: Annotated[bool, Flag()] = True
    synonyms: Annotated[str, Synonyms()] = ""
    wordnet: Annotated[str, OneOf(("off", "words", "stems"))] = "off"
    """What is looked up in WordNet. NLTK looks up stems, and so misses most words that have an ending."""
    alpha: Annotated[float, Between(0, 1)] = 0.9
    beta: Annotated[float, Between(0, 1000)] = 3.0
    gamma: Annotated[float, Between(0, 1)] = 0.5
    pooling: Annotated[str, OneOf(("counts", "mean"))] = "counts"
    """For a corpus: add up the lines' counts, as the paper does, or average their scores."""


@dataclass(frozen=True, kw_only=True)
class BertScoreSettings(Settings):
    """An encoder has its own tokenizer, so ours serves only the toy vectors. `normalize` drops marks from both."""

    title = "BERTScore"

    encoder: Annotated[str, OneOf((TOY, *LAYERS))] = USUAL_ENCODER
    layer: Annotated[int, Whole(0, 12)] | None = None
    idf: Annotated[bool, Flag()] = False
    """Weigh each token by how few of the references have it."""
    rescale: Annotated[float, Between(0, 0.99)] = 0.0
    """A baseline: the score that becomes 0."""
