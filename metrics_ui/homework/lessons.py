"""For each kind of question, where in the course one of its steps is worked out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.language_models.next_token import START
from metrics_core.support.matrices import written
from metrics_core.tools.homework.kinds.attention import AttentionQuestion
from metrics_core.tools.homework.kinds.beam_search import BeamQuestion
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.kinds.bpe import BpeQuestion
from metrics_core.tools.homework.kinds.chain_rule import ChainQuestion, PerplexityQuestion
from metrics_core.tools.homework.kinds.conditional import CountingQuestion
from metrics_core.tools.homework.kinds.cosine import CosineQuestion
from metrics_core.tools.homework.kinds.edits import DistanceQuestion, TerQuestion
from metrics_core.tools.homework.kinds.meteor import MeteorQuestion
from metrics_core.tools.homework.kinds.rnn import RnnQuestion
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.kinds.smoothed import InterpolationQuestion, KneserNeyQuestion, SmoothedQuestion
from metrics_core.tools.homework.kinds.top_p import TopPQuestion
from metrics_core.tools.homework.kinds.training_pairs import PairsQuestion
from metrics_core.tools.homework.sheet import Step
from metrics_ui.formats import setting, subscript
from metrics_ui.scenes.attention import attention_scene
from metrics_ui.scenes.bpe import MARKS, bpe_scene
from metrics_ui.scenes.brevity_penalty import brevity_scene
from metrics_ui.scenes.chain_rule import chain_scene
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.scenes.embeddings import embeddings_scene
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.language_model import language_model_scene
from metrics_ui.scenes.output.by_result import scene_for
from metrics_ui.scenes.rnn import rnn_scene
from metrics_ui.scenes.rnn_cells import Notation
from metrics_ui.scenes.sampling import sampling_scene
from metrics_ui.scenes.smoothing import smoothing_scene
from metrics_ui.scenes.word2vec import word2vec_scene

_CLIPPING_STEPS = ("count", "max_ref", "clip", "matches", "total", "p")
_PENALTY_STEPS = ("c", "r", "bp")
_ROUGE_LESSONS: dict[str, tuple[str, dict[str, str]]] = {
    "rougeL": ("rouge-l", {}),
    "rougeLsum": ("rouge-lsum", {}),
    "rougeW": ("rouge-w", {}),
    "rougeS": ("rouge-s", {}),
    "rougeSU": ("rouge-s", {"unigrams": "true"}),
}


@dataclass(frozen=True)
class Place:
    lesson: str
    inputs: dict[str, str]
    """What puts the question into the lesson's fields."""
    anchor: str
    """The name of the scene's step."""
    scene: Callable[[], Scene]

    @property
    def link(self) -> dict[str, str]:
        return {**self.inputs, "step": self.anchor}


def _pair(question: ScoreQuestion[Any]) -> dict[str, str]:
    texts = {"candidate": question.candidate, "references": "\n".join(question.references), "preset": question.preset}
    return texts | {name: setting(value) for name, value in question.changes.items()}


def in_bleu(question: BleuQuestion, step: Step) -> Place:
    result, order = question.result, str(question.result.settings.max_order)
    if step.family in _CLIPPING_STEPS:
        return Place("clipping", _pair(question) | {"n": order}, step.name, lambda: clipping_scene([result]))
    inputs = _pair(question) | {"max_order": order}
    if step.family in _PENALTY_STEPS:
        return Place("brevity-penalty", inputs, step.name, lambda: brevity_scene(result))
    return Place("bleu", inputs, step.name, lambda: scene_for(result))


def in_rouge(question: RougeQuestion, step: Step) -> Place:
    lesson, own = _ROUGE_LESSONS.get(question.metric, ("rouge-n", {"n": question.metric.removeprefix("rouge")}))
    return Place(lesson, _pair(question) | own, step.name, lambda: scene_for(question.result))


def _in_chain(step: Step) -> str:
    """A product so far is found at the step of its last factor."""
    return f"factor{step.which}" if step.family == "product" else step.name


def in_chain_rule(question: ChainQuestion, step: Step) -> Place:
    sentence = " ".join(factor.token for factor in question.chain.factors)
    inputs = {"sentence": sentence, "probabilities": " ".join(question.probabilities)}
    return Place("chain-rule", inputs, _in_chain(step), lambda: chain_scene(question.chain))


def _in_language_model(question: PerplexityQuestion | CountingQuestion, sentence: str, anchor: str) -> Place:
    model, corpus = question.model, question.corpus
    own = {"order": str(model.order), "method": model.smoothing, "vocabulary": model.settings.vocabulary}
    inputs = {"corpus": "\n".join(corpus), "test": sentence, **own}
    return Place("language-model", inputs, anchor, lambda: language_model_scene(model, corpus, model.chain(sentence)))


def in_perplexity(question: PerplexityQuestion, step: Step) -> Place:
    return _in_language_model(question, question.sentence, _in_chain(step))


def in_counting(question: CountingQuestion, step: Step) -> Place:
    """An n-gram is shown as a sentence of its own, in which it is one of the factors."""
    last_word = sum(token != START for token in question.ngram)
    return _in_language_model(question, " ".join(question.ngram), f"factor{last_word}")


def _in_smoothing(question: SmoothedQuestion, anchor: str) -> Place:
    model, corpus, sentence = question.model, question.corpus, " ".join(question.ngram)
    word = sum(token != START for token in question.ngram)
    inputs = {"corpus": "\n".join(corpus), "test": sentence, "order": str(model.order), "word": str(word)}
    inputs |= {name: setting(value) for name, value in {**question.conventions, **question.record.settings}.items()}
    return Place("smoothing", inputs, anchor, lambda: smoothing_scene(model, corpus, sentence, word - 1))


def in_interpolation(question: InterpolationQuestion, step: Step) -> Place:
    anchor = "interpolation:result" if step.name == "interpolated" else f"estimate{step.which or 1}"
    return _in_smoothing(question, anchor)


def in_kneser_ney(question: KneserNeyQuestion, step: Step) -> Place:
    anchors = dict.fromkeys(("followers", "backoff_weight"), "kneser-ney:weight")
    anchors |= dict.fromkeys(("discounted", "kneser_ney"), "kneser-ney:result")
    anchors["continuations"] = "continuation_count"
    return _in_smoothing(question, anchors.get(step.name, step.name))


def in_decoding(question: BeamQuestion, step: Step) -> Place:
    inputs = {"table": "\n".join(question.rows), "width": str(question.width)}
    return Place("decoding", inputs, step.name, lambda: search_scene(question.model, question.beam))


def in_edit_distance(question: DistanceQuestion, step: Step) -> Place:
    inputs = _pair(question) | {"unit": "char" if question.metric == "cer" else "word"}
    anchor = {"D": step.name, "distance": "alignment"}.get(step.family, "rate")
    return Place("edit-distance", inputs, anchor, lambda: scene_for(question.result))


def in_ter(question: TerQuestion, step: Step) -> Place:
    anchor = "shifts" if step.name == "edits" else "rate"
    return Place("ter", _pair(question), anchor, lambda: scene_for(question.result))


def in_meteor(question: MeteorQuestion, step: Step) -> Place:
    anchors = {"word_pairs": "synonym", "precision": "P", "recall": "R", "f_mean": "F", "meteor": "score"}
    inputs = _pair(question) | {"synonyms": question.result.settings.synonyms}
    return Place("meteor", inputs, anchors.get(step.name, step.name), lambda: scene_for(question.result))


def in_bpe(question: BpeQuestion, step: Step) -> Place:
    bpe, record = question.bpe, question.record
    [end] = [name for name, mark in MARKS.items() if mark == bpe.end_of_word]
    inputs = {"words": "\n".join(record.references), "word": record.candidate, "merges": str(len(bpe.merges))}
    anchor = {"merge": f"pair{step.which}", "encoded": "tokens"}.get(step.family, f"merge{len(bpe.merges)}")
    return Place("bpe", inputs | {"end": end}, anchor, lambda: bpe_scene(bpe, record.candidate))


def in_sampling(question: TopPQuestion, step: Step) -> Place:
    result, names = question.result, list(question.probabilities)
    inputs = {"model": "typed", "probabilities": "\n".join(question.record.references)}
    inputs |= {name: setting(getattr(result, name) or "off") for name in ("temperature", "top_k", "top_p")}
    anchor = "top_p" if step.name == "rescaled" else "nucleus"
    return Place("sampling", inputs, anchor, lambda: sampling_scene(result, names.__getitem__, from_logits=False))


def in_embeddings(question: CosineQuestion, step: Step) -> Place:
    pair = WordVectors(["a", "b"], np.array([question.a, question.b]))
    features = [subscript("x", at + 1) for at in range(len(question.a))]
    inputs = {"table": " ".join(features) + "\n" + pair.to_text().partition("\n")[2], "a": "a", "b": "b"}
    return Place("embeddings", inputs, step.name, lambda: embeddings_scene(pair, features, "a", "b"))


def in_word2vec(question: PairsQuestion, step: Step) -> Place:
    inputs = {"corpus": "\n".join(question.sentences), "window": str(question.window)}
    return Place("word2vec", inputs, step.name, lambda: word2vec_scene(question.corpus, question.window, {}))


def in_rnn(question: RnnQuestion, step: Step) -> Place:
    unit = int(str(step.which))
    inputs = {"weights": "columns" if question.columns else "rows", "exercise": question.typed, "unit": str(unit)}
    notation, anchor = Notation(unit - 1, 4, question.columns), "total" if step.family == "z" else step.family
    return Place("rnn", inputs, f"rnn.{anchor}1", lambda: rnn_scene(["x₁"], {"rnn": question.reading}, notation))


def in_attention(question: AttentionQuestion, step: Step) -> Place:
    result, score = question.result, question.score
    inputs = {"queries": written(result.queries), "keys": written(result.keys), "values": written(result.values)}
    inputs |= {"subject": "numbers", "score": score, "query": str(len(result.queries))}
    inputs["causal"] = setting(question.position is not None)
    anchor = {"exp": "exp", "exp_total": "total", "context": "context"}.get(step.family, step.name)
    labels = [""] * len(result.keys)
    return Place("attention", inputs, anchor, lambda: attention_scene(result, score, labels, len(result.queries) - 1))
