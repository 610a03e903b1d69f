"""A pretrained Transformer behind the next-token interface. Needs the `models` extra."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from metrics_core.downloads import hub
from metrics_core.downloads.loading import without_progress_bar
from metrics_core.language_models.chain_rule import Factor
from metrics_core.language_models.next_token import Distribution, LanguageModel
from metrics_core.support.caching import cached_property
from metrics_core.support.messages import InputError, Notice, excerpt, notice
from metrics_core.text.numbering import Tokens
from metrics_core.tools.pretrained.token_text import bytes_of, readable

MAX_TOKENS = 200
_loading, _tokenizing = threading.Lock(), threading.Lock()


@cache
def has_transformers() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


@dataclass(frozen=True, eq=False)
class Weights:
    """Loaded once and only read, so every visitor can share it."""

    network: Any
    tokenizer: Any
    vocabulary: list[str]

    @property
    def is_translator(self) -> bool:
        return bool(self.network.config.is_encoder_decoder)

    @property
    def task(self) -> str:
        """What T5 must be told before its source. A model that knows one task only needs nothing."""
        tasks = getattr(self.network.config, "task_specific_params", None) or {}
        return str(tasks.get("translation_en_to_de", {}).get("prefix", ""))

    @property
    def reads_korean(self) -> bool:
        return getattr(self.tokenizer, "source_lang", None) in ("ko", "kor")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.vocabulary)}

    def read(self, text: str, with_marks: bool = False) -> list[int]:
        """The numbers of a source or a prompt."""
        with _tokenizing:
            return list(self.tokenizer(text, add_special_tokens=with_marks).input_ids)

    def written(self, text: str) -> list[int]:
        """The numbers of an output. For that, a Marian tokenizer turns to its other language for a moment."""
        with _tokenizing:
            return list(self.tokenizer(text_target=text, add_special_tokens=False).input_ids)

    @cached_property
    def is_byte_level(self) -> bool:
        """Such a tokenizer spells the two bytes of é as Ã©."""
        return bool(self.tokenizer.convert_tokens_to_string(["Ã©"]) == "é")


def load(folder: Path) -> Weights:
    if not has_transformers():
        raise InputError("needs_models_extra")
    with _loading:
        return _load(folder)


@lru_cache(maxsize=4)
def _load(folder: Path) -> Weights:
    import torch
    import transformers

    try:
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        with without_progress_bar():
            # Only the eager implementation of attention can report its weights.
            network = _loader_for(config).from_pretrained(
                folder, dtype=torch.float32, weights_only=True, attn_implementation="eager"
            )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except InputError:
        raise
    except Exception as error:  # Each format has its own errors for a damaged file.
        raise InputError("cannot_load_model", name=hub.name_of(folder)) from error
    # A Marian translator may number the tokens of its two languages apart.
    size = len(getattr(tokenizer, "target_encoder", tokenizer))
    return Weights(network.eval().requires_grad_(False), tokenizer, tokenizer.convert_ids_to_tokens(list(range(size))))


def _loader_for(config: Any) -> Any:
    import transformers

    kind = type(config)
    if config.is_encoder_decoder:
        if kind in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING:
            return transformers.AutoModelForSeq2SeqLM
    elif kind in transformers.MODEL_FOR_CAUSAL_LM_MAPPING:
        # BERT would load as a causal model too, and give numbers that mean nothing: it sees the words to come.
        sees_ahead = kind in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", False)
        if not sees_ahead:
            return transformers.AutoModelForCausalLM
    raise InputError("wrong_kind_of_model", kind=config.model_type)


class TransformerModel(LanguageModel):
    """P(y | x), where x is the prompt of a causal model or the source of a translator.

    It remembers the attention keys of the last batch, so each visitor needs one of their own.
    """

    def __init__(self, weights: Weights, given: str = "") -> None:
        import torch

        self._weights, self._torch, tokenizer = weights, torch, weights.tokenizer
        config, self.end = weights.network.config, tokenizer.eos_token
        self._given, self._encoded, self._cache, self._rows = given, None, None, dict[Tokens, int]()
        if weights.is_translator:
            source = self._limited(weights.read(weights.task + given, with_marks=True))
            self._encoded = weights.network.get_encoder()(input_ids=torch.tensor([source])).last_hidden_state
            self._opening = [config.decoder_start_token_id]
        else:
            self._opening = self._limited(self._opening_of(given))

    def _opening_of(self, prompt: str) -> list[int]:
        """With the start token if the tokenizer puts one there, or if there is nothing else to predict from."""
        tokenizer = self._weights.tokenizer
        start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        words = self._weights.read(prompt)
        adds_start = self._weights.read("a", with_marks=True)[0] == start
        return [start, *words] if adds_start or not words else words

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self._unknown_in(self._given, self._weights.read)

    def remarks_on(self, sentence: str) -> tuple[Notice, ...]:
        return self.notices + self._unknown_in(sentence, self._weights.written)

    def _unknown_in(self, text: str, encode: Callable[[str], list[int]]) -> tuple[Notice, ...]:
        unknown, symbol = self._weights.tokenizer.unk_token_id, self._weights.tokenizer.unk_token
        words = [word for word in dict.fromkeys(text.split()) if unknown in encode(word) and symbol not in word]
        return (notice("read_as_unknown", words=excerpt(" ".join(words), 80), symbol=symbol),) if words else ()

    def tokenize(self, sentence: str) -> Tokens:
        """By way of their numbers, so that what the model reads as unknown is shown so."""
        tokens = [self._weights.vocabulary[number] for number in self._limited(self._weights.written(sentence))]
        return (*tokens, self.end) if tokens and self._weights.is_translator else tuple(tokens)

    def text(self, tokens: Sequence[str]) -> str:
        tokenizer = self._weights.tokenizer
        silent = {tokenizer.bos_token, tokenizer.eos_token, tokenizer.pad_token}
        kept = [token for token in tokens if token not in silent]
        if self._weights.is_byte_level:
            return readable(b"".join(bytes_of(token, byte_level=True) for token in kept))
        return str(tokenizer.decode(self._ids(kept)))

    def shown(self, token: str) -> str:
        """With a visible mark for the space that starts a word."""
        return readable(bytes_of(token, self._weights.is_byte_level)).replace(" ", "␣").replace("\n", "⏎")

    def hypotheses_up_to(self, length: int) -> int:
        return sum(len(self._weights.vocabulary) ** depth for depth in range(1, length + 1))

    def next_tokens(self, prefixes: Sequence[Tokens]) -> list[Distribution]:
        if len({len(prefix) for prefix in prefixes}) > 1:
            return [self.next_tokens([prefix])[0] for prefix in prefixes]
        if self._cache is not None and all(prefix and prefix[:-1] in self._rows for prefix in prefixes):
            self._cache.reorder_cache(self._torch.tensor([self._rows[prefix[:-1]] for prefix in prefixes]))
            output = self._run([self._ids(prefix[-1:]) for prefix in prefixes], self._cache)
        else:
            output = self._run([self._opening + self._ids(self._limited(prefix)) for prefix in prefixes])
        self._cache, self._rows = output.cache, {prefix: row for row, prefix in enumerate(prefixes)}
        vocabulary = self._weights.vocabulary
        return [
            Distribution(vocabulary, row[: len(vocabulary)])
            for row in output.logits[:, -1].double().softmax(-1).numpy()
        ]

    def factors(self, tokens: Tokens) -> list[Factor]:
        """One pass gives the distribution after every prefix of the sentence."""
        ids = self._ids(tokens)
        chances = self._run([self._opening + ids]).logits[0, -len(ids) - 1 : -1].log_softmax(-1).double().exp()
        return [Factor(self.shown(token), Fraction(chances[at, ids[at]].item())) for at, token in enumerate(tokens)]

    def _run(self, ids: list[list[int]], cache: Any = None) -> Any:
        inputs = {"input_ids": self._torch.tensor(ids)}
        if self._encoded is not None:
            inputs = {
                "decoder_input_ids": inputs["input_ids"],
                "encoder_outputs": (self._encoded.expand(len(ids), -1, -1),),
            }
        with self._torch.no_grad():
            return self._weights.network(**inputs, cache=cache, use_cache=True)

    def _ids(self, tokens: Sequence[str]) -> list[int]:
        return [self._weights.numbers.get(token, self._weights.tokenizer.unk_token_id) for token in tokens]

    @staticmethod
    def _limited(tokens: Sequence[Any]) -> list[Any]:
        if len(tokens) > MAX_TOKENS:
            raise InputError("too_many_tokens", count=len(tokens), limit=MAX_TOKENS)
        return list(tokens)
