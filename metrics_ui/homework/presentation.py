"""How each kind of question is stated and filled in, and which lesson works it out.

A kind that extends another needs no entry.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from metrics_core.tools.homework.kinds.attention import AttentionQuestion
from metrics_core.tools.homework.kinds.beam_search import BeamQuestion
from metrics_core.tools.homework.kinds.bleu import BleuQuestion
from metrics_core.tools.homework.kinds.bpe import BpeQuestion
from metrics_core.tools.homework.kinds.chain_rule import ChainQuestion, PerplexityQuestion
from metrics_core.tools.homework.kinds.comparison import ComparisonQuestion
from metrics_core.tools.homework.kinds.conditional import AddOneQuestion, CountingQuestion
from metrics_core.tools.homework.kinds.cosine import CosineQuestion
from metrics_core.tools.homework.kinds.edits import DistanceQuestion, TerQuestion, WerQuestion
from metrics_core.tools.homework.kinds.meteor import MeteorQuestion
from metrics_core.tools.homework.kinds.rnn import RnnQuestion
from metrics_core.tools.homework.kinds.rouge import RougeQuestion
from metrics_core.tools.homework.kinds.rouge_l import LcsQuestion
from metrics_core.tools.homework.kinds.smoothed import InterpolationQuestion, KneserNeyQuestion
from metrics_core.tools.homework.kinds.top_p import TopPQuestion
from metrics_core.tools.homework.kinds.training_pairs import PairsQuestion
from metrics_core.tools.homework.kinds.written import WrittenQuestion
from metrics_core.tools.homework.questions import Question
from metrics_core.tools.homework.sheet import Step
from metrics_ui.homework import lessons, statements, workings
from metrics_ui.homework.boxes import Boxes
from metrics_ui.scenes.kit.html import Node, el


@dataclass(frozen=True)
class Presentation:
    place: Callable[[Any, Step], lessons.Place]
    statement: Callable[[Any], statements.Statement] = statements.as_typed
    working: Callable[[Any, Boxes], list[Node]] = workings.in_order


def _in_the_winners_lesson(question: ComparisonQuestion, _: Step) -> lessons.Place:
    winner = question.b if question.higher == "B" else question.a
    return place_of(winner, winner.main_steps[-1])


PRESENTATIONS: dict[type, Presentation] = {
    BleuQuestion: Presentation(lessons.in_bleu, statements.of_bleu, workings.of_bleu),
    RougeQuestion: Presentation(lessons.in_rouge, statements.of_rouge),
    LcsQuestion: Presentation(lessons.in_rouge, statements.of_rouge, workings.of_lcs),
    DistanceQuestion: Presentation(lessons.in_edit_distance, statements.of_distance, workings.of_distance),
    WerQuestion: Presentation(lessons.in_edit_distance, statements.of_error_rate, workings.of_distance),
    MeteorQuestion: Presentation(lessons.in_meteor, statements.of_meteor),
    TerQuestion: Presentation(lessons.in_ter, statements.of_error_rate),
    ChainQuestion: Presentation(lessons.in_chain_rule, statements.of_chain_rule, workings.of_chain),
    CountingQuestion: Presentation(lessons.in_counting),
    AddOneQuestion: Presentation(lessons.in_counting, statements.of_add_one),
    InterpolationQuestion: Presentation(lessons.in_interpolation, statements.of_interpolation),
    KneserNeyQuestion: Presentation(lessons.in_kneser_ney, statements.of_kneser_ney),
    PerplexityQuestion: Presentation(lessons.in_perplexity, working=workings.of_chain),
    BpeQuestion: Presentation(lessons.in_bpe, statements.of_bpe),
    TopPQuestion: Presentation(lessons.in_sampling, statements.of_top_p),
    BeamQuestion: Presentation(lessons.in_decoding),
    CosineQuestion: Presentation(lessons.in_embeddings),
    PairsQuestion: Presentation(lessons.in_word2vec),
    RnnQuestion: Presentation(lessons.in_rnn, statements.of_rnn, workings.of_rnn),
    AttentionQuestion: Presentation(lessons.in_attention, statements.of_attention, workings.of_attention),
    ComparisonQuestion: Presentation(_in_the_winners_lesson, statements.of_comparison, workings.of_comparison),
}


def _presentation(question: Question) -> Presentation:
    return next(PRESENTATIONS[kind] for kind in type(question).mro() if kind in PRESENTATIONS)


def statement_of(question: Question) -> statements.Statement:
    if isinstance(question, WrittenQuestion):  # No lesson works it out, so it has no entry.
        return statements.of_written(question)
    return _presentation(question).statement(question)


def place_of(question: Question, step: str) -> lessons.Place:
    return _presentation(question).place(question, question.sheet.steps[step])


def working_of(boxes: Boxes) -> Node:
    if isinstance(boxes.question, WrittenQuestion):
        return boxes.prose(*boxes.remaining)
    return el("div.working", _presentation(boxes.question).working(boxes.question, boxes))
