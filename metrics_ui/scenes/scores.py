"""A finished score's last line of working, for the scenes that set many scores side by side."""

from metrics_core.metrics.bleu import bleu
from metrics_core.metrics.chrf import chrf_averaging_f
from metrics_core.metrics.edit_distance import error_rate
from metrics_core.metrics.meteor import meteor
from metrics_core.metrics.rouge import f_measure
from metrics_core.metrics.ter import ter
from metrics_core.scoring.bertscore import BertScore
from metrics_core.scoring.bleu import Bleu
from metrics_core.scoring.catalogue import SentenceResult
from metrics_core.scoring.chrf import SentenceChrf
from metrics_core.scoring.error_rates import ErrorRate
from metrics_core.scoring.meteor import Meteor
from metrics_ui.formats import number
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.story import Step

BLEU_IN_SYMBOLS = r"\term{BP}{\text{BP}} \cdot \exp(\term{log_mean}{\Sigma\, w_n \ln p_n})"
MULTIPLYING, COMBINING, AVERAGING = line(bleu, "score = "), line(f_measure, "return"), line(chrf_averaging_f, "return")
DIVIDING, DIVIDING_FOR_TER = line(error_rate, "return"), line(ter, "rate =")
PENALISING = line(meteor, "score = ")


def work_score(step: Step, result: SentenceResult | Bleu, letter: str = "") -> None:
    """Its term is `score`, or the candidate's letter. Of two candidates, only A's formula has the symbols."""
    term, values = letter or "score", dict[str, str]()
    if isinstance(result, Bleu):
        name, sides = r"\text{BLEU}", [BLEU_IN_SYMBOLS, r"\slot{BP} \cdot \exp(\slot{log_mean})"]
        values = {"BP": number(result.brevity_penalty, 4), "log_mean": number(result.log_mean, 4)}
        step.runs(MULTIPLYING)
    elif isinstance(result, ErrorRate):
        name, sides = rf"\text{{{result.metric.upper()}}}", [r"\term{E}{E} / \term{N}{N}", r"\slot{E} / \slot{N}"]
        values = {"E": str(result.edits), "N": number(result.reference_length)}
        step.runs(DIVIDING_FOR_TER if result.metric == "ter" else DIVIDING)
    elif isinstance(result, Meteor):
        name = r"\text{METEOR}"
        sides = [r"\term{F}{F} (1 - \term{penalty}{\text{Pen}})", r"\slot{F} (1 - \slot{penalty})"]
        values = {"F": number(result.f_mean, 3), "penalty": number(result.penalty, 3)}
        step.runs(PENALISING)
    elif isinstance(result, SentenceChrf) and result.settings.averaging == "f":
        name, sides = "F", [r"\text{mean}(F_n)"]
        step.runs(AVERAGING)
    else:
        beta = 1 if isinstance(result, BertScore) else result.settings.beta
        above, below = (number(weight) for weight in (1 + beta**2, beta**2))
        times = "" if below == "1" else rf"{below} \cdot"
        r, p = r"\term{R}{R}", r"\term{P}{P}"
        numbers = rf"\frac{{{above} \cdot \slot{{R}} \cdot \slot{{P}}}}{{\slot{{R}} + {times} \slot{{P}}}}"
        if letter or not result.score:  # Two fractions would not fit, and 0/0 is 0 only by definition.
            numbers = r"F(\slot{R}, \slot{P})"
        name, sides = "F", [rf"{above} {r} {p} / ({r} + {times} {p})", numbers]
        values = {"R": number(result.recall, 3), "P": number(result.precision, 3)}
        step.runs(COMBINING)
    subject = rf"\term{{{term}}}{{{name}_{letter}}}" if letter else rf"\term{{score}}{{{name}}}"
    sides[-1] += rf" \allowbreak {{}}= \slot{{{term}}}"
    shown = formula(subject, *(sides[-1:] if letter == "B" else sides))
    step.work(shown, term, **values, **{term: number(result.score, 3 if letter else 5)})
