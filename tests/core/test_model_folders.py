"""Tiny models with random weights, saved as the hub's are, against transformers' own numbers."""

import json

import pytest

import metrics_core as mc
from metrics_core.tools.pretrained import transformer
from metrics_ui import hosting, shipped
from tests.pages.driver import alerts, field, scenes, visit
from tests.support import missing

pytestmark = pytest.mark.filterwarnings("ignore:Recommended. pip install sacremoses")
KOREAN, ENGLISH = (shipped.lines("harbour", lang)[0] for lang in ("ko", "en"))


@pytest.fixture
def transformers():
    if not transformer.has_transformers():
        missing("the models extra is not installed")
    import transformers

    return transformers


def pieces_of(lang, path):
    import sentencepiece

    with path.open("wb") as file:
        lines = iter(shipped.lines("harbour", lang))
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=lines, model_writer=file, vocab_size=600, hard_vocab_limit=False, minloglevel=2
        )
    model = sentencepiece.SentencePieceProcessor(str(path))
    return [model.id_to_piece(number) for number in range(3, len(model))]


@pytest.fixture(params=["one vocabulary", "two vocabularies"])
def marian(request, transformers, tmp_path):
    """As Opus-MT's are: a SentencePiece model for each language, and weights in PyTorch's older format."""
    import torch

    are_apart = request.param == "two vocabularies"
    source, target = pieces_of("ko", tmp_path / "source.spm"), pieces_of("en", tmp_path / "target.spm")
    sizes = []
    for name, pieces in {"vocab": source, "target_vocab": target}.items():
        tokens = dict.fromkeys(["</s>", "<unk>", "<pad>", *(pieces if are_apart else source + target)])
        (tmp_path / f"{name}.json").write_text(json.dumps({token: at for at, token in enumerate(tokens)}))
        sizes.append(len(tokens))
    (tmp_path / "tokenizer_config.json").write_text(json.dumps({"source_lang": "kor", "separate_vocabs": are_apart}))
    config = transformers.MarianConfig(
        **{f"{half}_{part}": 2 for half in ("encoder", "decoder") for part in ("layers", "attention_heads", "ffn_dim")},
        eos_token_id=0,
        pad_token_id=2,
        decoder_start_token_id=2,
        forced_eos_token_id=None,
        vocab_size=sizes[0],
        decoder_vocab_size=sizes[1],
        share_encoder_decoder_embeddings=not are_apart,
        d_model=16,
        init_std=0.5,
    )
    config.save_pretrained(tmp_path)
    torch.manual_seed(0)
    torch.save(transformers.MarianMTModel(config).state_dict(), tmp_path / "pytorch_model.bin")
    return tmp_path


def test_a_marian_translator_gives_its_own_numbers_and_takes_korean_on_the_page(marian, monkeypatch):
    weights = transformer.load(marian)
    model = transformer.TransformerModel(weights, KOREAN)
    pair = weights.tokenizer(KOREAN, text_target=ENGLISH, return_tensors="pt")
    chain, loss = model.chain(ENGLISH), weights.network(**pair).loss.item()
    assert chain.log_probability == pytest.approx(-loss * pair.labels.shape[1], rel=1e-4)
    assert model.text(model.tokenize(ENGLISH)) == ENGLISH and not chain.notices
    greedy = weights.network.generate(pair.input_ids, max_new_tokens=6, do_sample=False, num_beams=1)[0, 1:]
    assert list(mc.greedy_search(model, 6).best.tokens) == weights.tokenizer.convert_ids_to_tokens(greedy)

    monkeypatch.setenv(hosting.MODELS, str(marian))
    app = visit("decoding", model=marian.name, korean=KOREAN)
    assert field(app, "korean").value == KOREAN and scenes(app) and not app.error, alerts(app)


def test_loading_prints_no_progress_bar_and_leaves_no_hook_behind(marian, transformers, capsys):
    transformer.load(marian)
    assert "Loading weights" not in capsys.readouterr().err
    assert transformers.logging.set_tqdm_hook(None) is None


@pytest.mark.parametrize("kind", ["bert", "vit", "whisper"])
def test_a_model_of_another_kind_is_named_as_such(transformers, tmp_path, kind):
    transformers.AutoConfig.for_model(kind).save_pretrained(tmp_path)
    with pytest.raises(mc.InputError, match=f"a {kind} model, which neither"):
        transformer.load(tmp_path)


def test_damaged_weights_are_named_as_such(transformers, tmp_path):
    transformers.GPT2Config().save_pretrained(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(mc.InputError, match=f"{tmp_path.name} could not be loaded.*damaged"):
        transformer.load(tmp_path)
