"""Against transformers' own numbers. These download the models, so they need the `models` extra and the network."""

import copy
from dataclasses import replace

import pytest

import metrics_core as mc
from metrics_core.tools.pretrained import transformer
from tests.support import fetched, missing

SOURCE = "The last ferry leaves the island at six."


def loaded(name):
    if not transformer.has_transformers():
        missing("the models extra is not installed")
    return transformer.load(fetched(name))


@pytest.fixture(scope="module", params=["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M", "google-t5/t5-small"])
def weights(request):
    return loaded(request.param)


def inputs_for(weights):
    return weights.tokenizer("translate English to German: " * weights.is_translator + SOURCE, return_tensors="pt")


def test_a_sentences_log_probability_is_transformers_own(weights):
    tokenizer = weights.tokenizer
    if weights.is_translator:
        sentence, given = "Die letzte Fähre fährt um sechs.", SOURCE
        labels = tokenizer(sentence, return_tensors="pt").input_ids
        expected = -weights.network(**inputs_for(weights), labels=labels).loss.item() * labels.shape[1]
    else:
        sentence, given = SOURCE, ""
        ids = tokenizer(tokenizer.bos_token + sentence, return_tensors="pt").input_ids
        expected = -weights.network(ids, labels=ids).loss.item() * (ids.shape[1] - 1)
    assert transformer.TransformerModel(weights, given).chain(sentence).log_probability == pytest.approx(
        expected, abs=1e-4
    )


def test_greedy_output_is_what_generate_gives_and_a_beams_cache_is_sound(weights):
    inputs, model = inputs_for(weights), transformer.TransformerModel(weights, SOURCE)
    output = weights.network.generate(**inputs, max_new_tokens=10, do_sample=False, num_beams=1)[0]
    expected = weights.tokenizer.convert_ids_to_tokens(
        output[1 if weights.is_translator else inputs.input_ids.shape[1] :]
    )
    assert list(mc.greedy_search(model, 10).best.tokens) == expected
    best = mc.beam_search(model, 3, 6).best
    assert [float(factor.probability) for factor in model.factors(best.tokens)] == pytest.approx(best.factors, rel=1e-3)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr(transformer, "has_transformers", lambda: False)
    with pytest.raises(mc.InputError, match=r"pip install.*models"):
        transformer.load(tmp_path)


def test_tokens_are_shown_as_text_and_unknown_words_as_unknown(weights):
    model = transformer.TransformerModel(weights, SOURCE)
    chain = model.chain("café 고")
    shown = "".join(factor.token for factor in chain.factors)
    if weights.is_translator:
        assert shown == "␣café␣<unk></s>" and "“고”" in str(chain.notices[0])
        assert "“배가”" in str(transformer.TransformerModel(weights, "배가 left").notices[0])
    else:
        assert shown == "café␣<EA><B3><A0>" and not chain.notices
        assert model.text(model.tokenize("café 고")) == "café 고"
        assert model.text(model.tokenize("고")[:1]) == "<EA>"


def test_a_prompt_keeps_the_start_token_that_its_tokenizer_adds():
    weights = loaded("distilbert/distilgpt2")
    tokenizer = copy.deepcopy(weights.tokenizer)
    start = [(tokenizer.bos_token, tokenizer.bos_token_id)]
    tokenizer.backend_tokenizer.post_processor = pytest.importorskip("tokenizers").processors.TemplateProcessing(
        single=f"{tokenizer.bos_token} $A", special_tokens=start
    )
    ids = tokenizer(SOURCE, return_tensors="pt").input_ids
    [ours] = transformer.TransformerModel(replace(weights, tokenizer=tokenizer), SOURCE).next_tokens([()])
    assert ids[0, 0] == tokenizer.bos_token_id
    assert ours.probabilities == pytest.approx(weights.network(ids).logits[0, -1].softmax(-1).numpy(), abs=1e-5)
