"""For each kind of question, what is asked and what is given, in the reader's language."""

from dataclasses import dataclass
from typing import Any

from metrics_core.scoring.catalogue import title_of
from metrics_core.tools.homework.kinds.attention import AttentionQuestion
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.kinds.bpe import BpeQuestion
from metrics_core.tools.homework.kinds.chain_rule import ChainQuestion
from metrics_core.tools.homework.kinds.comparison import ComparisonQuestion
from metrics_core.tools.homework.kinds.conditional import AddOneQuestion
from metrics_core.tools.homework.kinds.edits import DistanceQuestion
from metrics_core.tools.homework.kinds.meteor import MeteorQuestion
from metrics_core.tools.homework.kinds.rnn import RnnQuestion
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.kinds.scores import ScoreQuestion
from metrics_core.tools.homework.kinds.smoothed import InterpolationQuestion, KneserNeyQuestion
from metrics_core.tools.homework.kinds.top_p import TopPQuestion
from metrics_core.tools.homework.kinds.written import WrittenQuestion
from metrics_core.tools.homework.questions import Question
from metrics_ui.formats import number, setting, subscript
from metrics_ui.homework.wording import step_name
from metrics_ui.i18n import t
from metrics_ui.scenes.kit.parts import reference_label


@dataclass(frozen=True)
class Statement:
    task: str
    """With the convention that it is to be answered under."""
    givens: list[tuple[str, str]]
    """The question's texts, each with its label. The later lines of a corpus or a table have none."""


def as_typed(question: Question, **values: str) -> Statement:
    topic, record = question.topic, question.record
    rest = [("" if at else t(f"homework.second_{topic}"), text) for at, text in enumerate(record.references)]
    return Statement(t(f"homework.task_{topic}", **values), [(t(f"homework.first_{topic}"), record.candidate), *rest])


def of_add_one(question: AddOneQuestion) -> Statement:
    vocabulary = question.model.settings.vocabulary
    return as_typed(question, vocabulary=t(f"settings.vocabulary_{vocabulary.replace('+', 'p')}"))


def of_interpolation(question: InterpolationQuestion) -> Statement:
    weights = (f"{subscript('λ', n)} = {number(weight)}" for n, weight in enumerate(question.lambdas, start=1))
    stated = as_typed(question, weights=", ".join(weights))
    rule = [t("homework.unseen_context")] if question.has_unseen_context else []
    return Statement(" ".join([stated.task, *rule]), stated.givens)


def of_kneser_ney(question: KneserNeyQuestion) -> Statement:
    return as_typed(question, d=number(question.model.settings.discount))


def of_bpe(question: BpeQuestion) -> Statement:
    mark = question.bpe.end_of_word
    marking = t("homework.bpe_mark", mark=mark) if mark else t("homework.bpe_no_mark")
    stated = as_typed(question, merges=str(len(question.bpe.merges)), marking=marking)
    return Statement(stated.task, [*stated.givens[1:], stated.givens[0]])


def of_top_p(question: TopPQuestion) -> Statement:
    T, k = question.result.temperature, question.result.top_k
    stages = [t("homework.at_temperature", T=T)] * (T != 1) + [f"top-k (k = {k})"] * (k is not None)
    return as_typed(question, stages=" → ".join([*stages, "top-p"]))


def of_rnn(question: RnnQuestion) -> Statement:
    return as_typed(question, sum="Wx·x + b + Wh·h0" if question.columns else "x·Wx + b + h0·Wh")


def of_attention(question: AttentionQuestion) -> Statement:
    stated = as_typed(question, score=t(f"homework.attention_{question.score}"))
    mask = [t("homework.attention_mask", position=question.position)] if question.position else []
    return Statement(" ".join([stated.task, *mask]), stated.givens)


def of_chain_rule(question: ChainQuestion) -> Statement:
    givens = [(t("homework.factors"), "  ".join(question.probabilities))]
    if question.has_words:
        givens.insert(0, (t("scene.sentence"), " ".join(factor.token for factor in question.chain.factors)))
    return Statement(t("homework.task_chain-rule"), givens)


def of_bleu(question: BleuQuestion) -> Statement:
    settings = question.result.settings
    weights = ", ".join(number(weight, 3) for weight in settings.order_weights)
    names = ", ".join(map(step_name, question.asked.values()))
    asked = t(f"homework.task_{question.topic}", order=settings.max_order, weights=weights, names=names)
    rules = []
    if "bp" in question.main_steps and len(question.references) > 1:
        rules.append(t("homework.rule_for_r", rule=t(f"settings.reference_length_{settings.reference_length}")))
    return _of_score(question, asked, *rules)


def of_rouge(question: RougeQuestion) -> Statement:
    asked = t("homework.task_rouge", metric=title_of(question.metric), beta=question.result.settings.beta)
    return _of_score(question, asked)


def of_distance(question: DistanceQuestion) -> Statement:
    return as_typed(question, cost=str(question.alignment.substitution_cost))


def of_error_rate(question: ScoreQuestion[Any]) -> Statement:
    return _of_score(question, t(f"homework.task_{question.topic}"))


def of_meteor(question: MeteorQuestion) -> Statement:
    settings = question.result.settings
    stated = _of_score(
        question, t("homework.task_meteor", alpha=settings.alpha, beta=settings.beta, gamma=settings.gamma)
    )
    synonyms = [(t("homework.synonyms"), settings.synonyms)] if settings.synonyms else []
    return Statement(stated.task, [*stated.givens, *synonyms])


def of_comparison(question: ComparisonQuestion) -> Statement:
    a, settings = question.a, question.a.result.settings
    values = [f"N = {settings.max_order}"] if a.metric == "bleu" else [f"β = {number(float(settings.beta))}"]
    if "weights" in a.changes:
        values.append(f"w = {setting(a.changes['weights'])}")
    stated = _of_score(a, t("homework.task_comparison", metric=title_of(a.metric), values=", ".join(values)))
    candidates = [(f"{t('scene.candidate')} {name}", one.candidate) for name, one in [("A", a), ("B", question.b)]]
    return Statement(stated.task, [*candidates, *stated.givens[1:]])


def of_written(question: WrittenQuestion) -> Statement:
    return Statement(question.prompt, [])


def _of_score(question: ScoreQuestion[Any], asked: str, *rules: str) -> Statement:
    settings, references = question.result.settings, question.references
    unsaid = {
        name: value
        for name, value in question.changes.items()
        if name not in ("max_order", "weights", "beta", "synonyms")
    }
    convention = ", ".join([question.preset, *(f"{name} = {setting(value)}" for name, value in unsaid.items())])
    said = [asked, t("homework.convention", preset=convention)]
    if settings.tokenizer == "words" and settings.lowercase:
        said.append(t("homework.usual_tokens"))
    labelled = [(reference_label(at, len(references)), text) for at, text in enumerate(references)]
    return Statement(" ".join([*said, *rules]), [(t("scene.candidate"), question.candidate), *labelled])
