"""Where a pretrained language model's heads look in a sentence. Needs the `models` extra."""

from dataclasses import dataclass

from metrics_core.support.arrays import Floats
from metrics_core.support.messages import InputError, Notice
from metrics_core.tools.pretrained.transformer import TransformerModel, Weights

MOST_TOKENS, LIKELIEST = 20, 5


@dataclass(frozen=True, eq=False)
class Heads:
    tokens: list[str]
    weights: Floats
    """By layer, head, query and key."""
    likeliest: list[tuple[str, float]]
    """What may come next, with its probability."""
    factors: list[float]
    """The probability of each token after the first, given those before it."""
    notices: tuple[Notice, ...]


def heads_of(weights: Weights, sentence: str) -> Heads:
    import torch

    if weights.is_translator:
        raise InputError("not_a_causal_model")
    if not sentence.strip():
        raise InputError("no_words")
    ids = weights.tokenizer(sentence.strip()).input_ids
    if len(ids) > MOST_TOKENS:
        raise InputError("too_many_tokens", count=len(ids), limit=MOST_TOKENS)
    with torch.no_grad():
        output = weights.network(input_ids=torch.tensor([ids]), output_attentions=True)
    model, vocabulary = TransformerModel(weights), weights.vocabulary
    chances = output.logits[0].double().softmax(-1)
    likeliest = chances[-1, : len(vocabulary)].topk(LIKELIEST).indices.tolist()
    return Heads(
        [model.shown(vocabulary[number]) for number in ids],
        torch.cat(output.attentions).double().numpy(),
        [(model.shown(vocabulary[number]), chances[-1, number].item()) for number in likeliest],
        [chances[at, number].item() for at, number in enumerate(ids[1:])],
        model.remarks_on(sentence),
    )
