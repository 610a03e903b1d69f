"""Where in the course a question's step is worked out."""

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.language_models.language_model import NgramModel
from metrics_core.language_models.next_token import START
from metrics_core.tools.homework.questions import Question
from metrics_ui.formats import setting, subscript
from metrics_ui.homework.wording import kind_of
from metrics_ui.scenes.brevity_penalty import brevity_scene
from metrics_ui.scenes.chain_rule import chain_scene
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.scenes.decoding import search_scene
from metrics_ui.scenes.embeddings import embeddings_scene
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.language_model import language_model_scene
from metrics_ui.scenes.output.by_result import scene_for
from metrics_ui.scenes.word2vec import word2vec_scene

_ROUGE_LESSONS = {
    "rougeL": "rouge-l",
    "rougeLsum": "rouge-lsum",
    "rougeW": "rouge-w",
    "rougeS": "rouge-s",
    "rougeSU": "rouge-s",
}
_OTHER_LESSONS = {
    "chain-rule": "chain-rule",
    "beam-search": "decoding",
    "cosine": "embeddings",
    "training-pairs": "word2vec",
}
_OTHER_LESSONS |= dict.fromkeys(("ngram-probability", "add-one", "perplexity"), "language-model")
_CLIPPING_STEPS = ("count#", "max_ref#", "clip#", "matches#", "total#", "p#")


def lesson_of(question: Question, step: str) -> str:
    if question.metric == "bleu":
        return (
            "clipping"
            if kind_of(step)[0] in _CLIPPING_STEPS
            else "brevity-penalty"
            if step in ("c", "r", "bp")
            else "bleu"
        )
    return _ROUGE_LESSONS.get(question.topic, "rouge-n") if question.metric else _OTHER_LESSONS[question.topic]


def _model_and_sentence(question: Question) -> tuple[NgramModel, str]:
    """An n-gram is shown as a sentence of its own, in which it is one of the factors."""
    return question.result if question.topic == "perplexity" else (question.result.model, question.candidate)


def _features(pair: WordVectors) -> list[str]:
    return [subscript("x", at + 1) for at in range(pair.vectors.shape[1])]


def anchor_of(question: Question, step: str) -> str:
    """The name of the lesson's step."""
    if question.topic in ("ngram-probability", "add-one"):
        return f"factor{sum(token != START for token in question.result.gram)}"
    return step


def scene_of(question: Question, step: str) -> Scene:
    lesson, result = lesson_of(question, step), question.result
    if lesson == "clipping":
        return clipping_scene([result])
    if lesson == "brevity-penalty":
        return brevity_scene(result)
    if lesson == "embeddings":
        return embeddings_scene(result, _features(result), "a", "b")
    if lesson == "word2vec":
        return word2vec_scene(result.corpus, result.window, {})
    if lesson == "decoding":
        return search_scene(result.model, result.beam)
    if lesson == "language-model":
        model, sentence = _model_and_sentence(question)
        return language_model_scene(model, question.references, model.chain(sentence))
    return scene_for(result) if question.metric else chain_scene(result)


def link_to_step(question: Question, step: str) -> tuple[str, dict[str, str]]:
    """The lesson, and the values of a link that opens it at this step."""
    lesson, result = lesson_of(question, step), question.result
    lines = "\n".join(question.references)
    if lesson == "embeddings":
        table = " ".join(_features(result)) + "\n" + result.to_text().partition("\n")[2]
        return lesson, {"table": table, "a": "a", "b": "b", "step": step}
    if lesson == "word2vec":
        return lesson, {"corpus": lines, "window": str(result.window), "step": step}
    if lesson == "decoding":
        return lesson, {"table": lines, "width": question.candidate.strip(), "step": step}
    if lesson == "language-model":
        model, sentence = _model_and_sentence(question)
        own = {"order": str(model.order), "method": model.smoothing, "vocabulary": model.settings.vocabulary}
        return lesson, {"corpus": lines, "test": sentence, **own, "step": anchor_of(question, step)}
    if not question.metric:
        sentence = " ".join(factor.token for factor in result.factors)
        return lesson, {"sentence": sentence, "probabilities": question.candidate, "step": step}
    values = {"candidate": question.candidate, "references": "\n".join(question.references), "preset": question.preset}
    values |= {name: setting(value) for name, value in question.settings.items()}
    if question.metric == "bleu":
        values["n" if lesson == "clipping" else "max_order"] = str(result.settings.max_order)
    elif lesson == "rouge-n":
        values["n"] = question.topic.removeprefix("rouge")
    elif question.topic == "rougeSU":
        values["unigrams"] = "true"
    return lesson, values | {"step": step}
