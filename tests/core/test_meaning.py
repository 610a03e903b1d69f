"""METEOR and BERTScore against published values, their peers, and a search of every pairing."""

import contextlib
import inspect
import io
import json
import random
import re

import numpy as np
import pytest
from nltk.corpus import wordnet as nltk_wordnet
from nltk.stem.porter import PorterStemmer
from nltk.translate.meteor_score import meteor_score

import metrics_core as mc
from metrics_core.scoring import matching
from metrics_core.scoring.meaning_settings import USUAL_ENCODER
from metrics_core.text.stems import start_of_stem, stem_of
from metrics_core.text.wordnet import senses_of, words_of
from metrics_ui.snippets import snippet
from tests.support import fetched, missing, shared_file, shared_lines
from tests.wordnet import lend_wordnet


def cases(topic):
    listed = json.loads(shared_file("cases/next-lessons.json").read_text(encoding="utf-8"))
    return [case for case in listed if case["topic"] == topic]


def ted(lines):
    return [shared_lines(f"ted.{name}.detok.eng")[:lines] for name in ("sys1", "ref", "sys2")]


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    lend_wordnet(tmp_path_factory.mktemp("nltk"))


def test_the_nltk_preset_gives_the_recorded_values_and_nltks_own(wordnet):
    for case in cases("meteor"):
        result = mc.sentence_meteor(case["input"]["hypothesis"], case["input"]["reference"], "nltk")
        found = {"score": result.score, "matches": result.matches, "chunks": len(result.chunks)}
        assert {name: found[name] for name in case["expected"]} == pytest.approx(case["expected"], abs=5e-5)
    outputs, *references = ted(300)
    references = list(zip(*references, strict=True))
    wanted = [meteor_score(map(str.split, own), text.split()) for text, own in zip(outputs, references, strict=True)]
    result = mc.corpus_meteor(outputs, references, "nltk")
    assert result.line_scores == pytest.approx(wanted, abs=1e-9)
    assert result.score == pytest.approx(np.mean(wanted), abs=1e-9)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(snippet("nltk", "meteor", outputs[0], list(references[0])), {})
    assert float(printed.getvalue()) == wanted[0]


def test_sparing_words_the_stemmer_changes_no_stem():
    porter = PorterStemmer()
    # Every piece of text in the stemmer's source may be a suffix or an irregular form.
    pieces = set(re.findall(r'"([a-z]*)"', inspect.getsource(PorterStemmer)))
    beginnings = ("", "a", "d", "i", "y", "ab", "by", "hop", "adopt", "controll")
    words = {start + piece + end for start in beginnings for piece in pieces for end in ("", "s", "ed", "ing", "ings")}
    for word in words | {word for lines in ted(300) for line in lines for word in line.split()}:
        stem = porter.stem(word, to_lowercase=False)
        assert (stem_of(word), start_of_stem(word)) == (stem, stem[:2]), word


def test_wordnets_files_are_read_as_nltk_reads_them(wordnet):
    words = ["geese", "better", "axes", "galore", "einstein", "Paris", "wolves", "ice_cream", "s", "", "눈"]
    for word in {*words, *" ".join(ted(40)[0]).split()}:
        wanted = nltk_wordnet.synsets(word)
        assert len(set(senses_of(word))) == len(set(wanted)), word
        names = {name for sense in wanted for name in sense.lemma_names() if "_" not in name}
        assert set(words_of(senses_of(word))) == names, word


def test_wordnet_is_used_only_when_asked_for(wordnet, monkeypatch):
    found = [mc.sentence_meteor("big cars", "large automobiles", wordnet=use).matches for use in ("off", "words")]
    assert found == [0, 2]
    monkeypatch.setattr(matching, "has_wordnet", lambda: False)
    with pytest.raises(mc.InputError, match=r"nltk\.downloader wordnet"):
        mc.sentence_meteor("a", "a", "nltk")


STEMS = {"a": "a", "b": "b", "cat": "cat", "cats": "cat", "pet": "pet", "dog": "dog", "hound": "hound"}
GROUPS = [["cat", "pet"], ["dog", "pet"], ["dog", "hound"]]


def every_pairing(ours, theirs, used=(), last=None):
    """Of each: the pairs by word, by stem and by synonym, and how many continue a chunk."""
    if not ours:
        yield np.zeros(4, int)
        return
    yield from every_pairing(ours[1:], theirs, used)
    for j, word in enumerate(theirs):
        stems = {STEMS[ours[0]], STEMS[word]}
        fits = [ours[0] == word, len(stems) == 1, any(stems == set(group) for group in GROUPS)]
        if j not in used and any(fits):
            gain = [*(stage == fits.index(True) for stage in range(3)), last == j - 1]
            yield from (rest + gain for rest in every_pairing(ours[1:], theirs, (*used, j), j))


def test_no_pairing_has_more_pairs_at_an_earlier_stage_or_fewer_chunks():
    draw = random.Random(1)
    for _ in range(400):
        words = draw.sample(list(STEMS), draw.randint(2, 5))
        ours, theirs = (draw.choices(words, k=draw.randint(1, 5)) for _ in range(2))
        *by_stage, joins = max(map(tuple, every_pairing(ours, theirs)))
        result = mc.sentence_meteor(" ".join(ours), " ".join(theirs), synonyms=GROUPS)
        assert [list(result.pairs.values()).count(stage) for stage in range(3)] == by_stage, (ours, theirs)
        assert len(result.chunks) == sum(by_stage) - joins, (ours, theirs)


def test_a_corpus_adds_up_its_counts():
    # m = 5 in 3 chunks, c = 5 and r = 6: F = (5/6) / (0.9 + 0.1 · 5/6) = 50/59.
    assert mc.corpus_meteor(["a b", "d e c"], ["a b", "c d e f"]).score == pytest.approx(50 / 59 * (1 - 0.5 * 0.6**3))


def test_the_search_says_when_it_gave_up_and_bad_input_is_named():
    draw = random.Random(2)
    result = mc.sentence_meteor(*(" ".join(draw.choices("ab", k=60)) for _ in range(2)))
    assert [notice.code for notice in result.notices] == ["meteor_gave_up"]
    assert not mc.corpus_meteor(*ted(300)[:2]).by_line.gave_up.any()
    for synonyms in ("film; movie", "call off, cancel"):
        with pytest.raises(mc.InputError, match="single words"):
            mc.sentence_meteor("a", "a", synonyms=synonyms)
    with pytest.raises(mc.InputError, match="at most 1000"):
        mc.sentence_meteor("a " * 1001, "a")


def test_toy_vectors_give_what_a_hand_does():
    # the·this = 20/25, and three pairs have 24/25. "really" has no partner.
    result = mc.sentence_bertscore("this movie was really great", "the film is good", encoder="toy")
    assert (result.recall, result.precision, result.score) == pytest.approx((3.68 / 4, 3.68 / 5, 2 * 3.68 / 9))
    assert mc.sentence_bertscore("the film is not good", "the film is good", encoder="toy").score == pytest.approx(
        8 / 9
    )
    assert mc.sentence_bertscore("", "good", encoder="toy").score == 0
    assert mc.sentence_bertscore("movie", "film", encoder="toy", rescale=0.8).score == pytest.approx(0.8)
    with pytest.raises(mc.InputError, match="one of"):
        mc.sentence_bertscore("a", "a", encoder="/some/folder")


@pytest.mark.parametrize("settings", [{}, {"idf": True, "layer": 2}])
def test_a_real_encoder_equals_bert_score(settings):
    try:
        import bert_score
    except ImportError:
        missing("bert-score is not installed")
    outputs, *references = ted(4)
    outputs, references = [*outputs, " Café, 학생! "], [*map(list, zip(*references, strict=True)), ["a cafe"]]
    peer = {"num_layers": settings.get("layer", 5), "idf": "idf" in settings, "nthreads": 0, "batch_size": 1}
    wanted = bert_score.score(outputs, references, model_type=str(fetched(USUAL_ENCODER)), **peer)
    result = mc.corpus_bertscore(outputs, references, **settings)
    assert np.array(result.by_line) == pytest.approx(np.array([part.numpy() for part in wanted]), abs=1e-5)
    marked = [f"<s>{text}</s><pad><pad>" for text in outputs]
    assert mc.corpus_bertscore(marked, references, **settings).score == pytest.approx(result.score)
