"""A pretrained BERT, which gives each token a vector that depends on its sentence. Needs the `models` extra."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from metrics_core.downloads import hub
from metrics_core.downloads.loading import without_progress_bar
from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError
from metrics_core.text.numbering import Tokens

MAX_TOKENS = 512
TOKENS_AT_ONCE = 2_048
_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class Encoder:
    """Loaded once and only read, so every visitor can share it."""

    tokenizer: Any
    embeddings: Any
    layers: Any

    @property
    def marks(self) -> tuple[str, str]:
        """What it puts before and after every text."""
        return self.tokenizer.cls_token, self.tokenizer.sep_token

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        encoded = self.tokenizer([text.strip() for text in texts], verbose=False)
        return [tuple(encoding.tokens) for encoding in encoded.encodings]

    def vectors(self, texts: Iterable[Tokens], layer: int) -> dict[Tokens, Floats]:
        """For each text, a row for each token. Texts of one length go together, so nothing is spent on padding."""
        import torch

        if layer > len(self.layers):
            raise InputError("no_such_layer", layer=layer, layers=len(self.layers))
        found: dict[Tokens, Floats] = {}
        for length, group in groupby(sorted(texts, key=lambda text: (len(text), text)), len):
            alike, size = list(group), TOKENS_AT_ONCE // length
            for batch in (alike[start : start + size] for start in range(0, len(alike), size)):
                with torch.inference_mode():
                    ids = [self.tokenizer.convert_tokens_to_ids(list(text)) for text in batch]
                    states = self.embeddings(torch.tensor(ids))
                    for block in self.layers[:layer]:
                        states = block(states)
                found |= zip(batch, states.double().numpy(), strict=True)
        return found


def load_encoder(name: str) -> Encoder:
    with _loading:
        return _load(name)


@lru_cache(maxsize=3)
def _load(name: str) -> Encoder:
    try:
        import torch
        import transformers
    except ImportError:
        raise InputError("needs_models_extra") from None

    folder = hub.fetch(name)
    try:
        with without_progress_bar():
            whole = transformers.AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    except (OSError, ValueError) as error:
        raise InputError("cannot_load_model", name=name) from error
    network = whole.base_model.eval()
    stack = network.transformer if network.config.model_type == "distilbert" else network.encoder
    return Encoder(tokenizer, network.embeddings, stack.layer)
