"""The formulas and the lines of code of one word2vec update, with its numbers in them."""

import numpy as np

from metrics_core.embeddings.word2vec import forward, negative_sampling_loss, softmax_loss, update
from metrics_core.embeddings.word2vec_update import Update
from metrics_core.support.arrays import Floats
from metrics_ui.formats import Figure, decimal, number, operand
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.story import Step

TINTS = {"violet": "h", "teal": "w_out W_out", "rose": "errors"}

_H, _OUT, _E = r"\term{h}{h#}", r"\term{w_out}{w'#}", r"\term{errors}{e}"
_U, _P = r"\term{u}{u}", r"\term{prediction}{p}"
SIGMOID = formula(_P, rf"\sigma({_U}) = \frac{{1}}{{1 + \exp(-{_U})}}", r"\sigma(\slot{u})", r"\slot{prediction}")
SOFTMAX = formula(
    _P, rf"\frac{{\exp {_U}}}{{\sum_j \exp u_j}}", r"\frac{\exp(\slot{u})}{\slot{total}}", r"\slot{prediction}"
)
LOSS = formula(r"\term{loss}{L}", rf"-\ln {_P}", r"-\ln \slot{prediction}", r"\slot{loss}")
SAMPLED_LOSS = formula(
    r"\term{loss}{L}",
    rf"-\ln {_P} - \sum_k \ln(1 - \term{{negatives}}{{p_k}})",
    r"-\ln \slot{prediction} + \slot{negatives}",
    r"\slot{loss}",
)
ERROR = formula(_E, rf"{_P} - \term{{label}}{{y}}", r"\slot{prediction} - \slot{label}", r"\slot{errors}")
AVERAGING, SCORING = line(forward, "add_row"), line(forward, "dot(")
SHARING, SQUEEZING = line(softmax_loss, "prediction ="), line(negative_sampling_loss, "sigmoid(u[0])")
LOSING = {False: line(softmax_loss, "return"), True: line(negative_sampling_loss, "return")}
COMPARING = {False: line(softmax_loss, "errors[j]"), True: line(negative_sampling_loss, "errors[0]")}
GATHERING, MOVING_OUT, MOVING_IN = (line(update, text) for text in ("add_row", "move_row(net.W_out", "-rate * share"))


class Working:
    """Each method works one stage at a step. A vector of two is worked whole, and a longer one in its first place."""

    def __init__(self, update: Update, sampled: bool) -> None:
        self.update, self.sampled, self.is_flat = update, sampled, len(update.hidden) == 2
        self.true_at = 0 if sampled else update.target
        self.chance = decimal(update.errors[self.true_at] + 1, 3)

    def is_skipped(self, k: int) -> bool:
        """The target was drawn as a negative sample too."""
        return self.sampled and k > 0 and self.update.outputs[k] == self.update.target

    def prediction(self, k: int) -> Figure | str:
        return "–" if self.is_skipped(k) else decimal(self.update.errors[k] + (k == self.true_at), 3)

    def written(self, vector: Floats) -> str:
        return f"({decimal(vector[0], 3)}, {decimal(vector[1], 3)})" if self.is_flat else decimal(vector[0], 3)

    def _formula(self, *sides: str) -> Formula:
        return formula(*(side.replace("#", "" if self.is_flat else "_1") for side in sides))

    def hidden(self, step: Step, known: bool = True) -> Step:
        count = len(self.update.inputs)
        rows = r"\term{w}{w#}" if count == 1 else rf"\frac{{1}}{{{count}}} \sum \term{{w}}{{w#}}"
        values = {"h": self.written(self.update.hidden)} if known else {}
        return step.work(self._formula(_H, rows, r"\slot{h}"), "h" if known else "w", **values).runs(AVERAGING)

    def score(self, step: Step) -> Step:
        h, row, u = self.update.hidden, self.update.before.w_out[self.update.target], self.update.scores[self.true_at]
        symbols = rf"{_H} \cdot {_OUT}".replace("#", "")
        if not self.is_flat:
            return step.work(formula(_U, symbols, r"\slot{u}"), "u", u=decimal(u, 3)).runs(SCORING)
        worked = formula(_U, symbols, r"\slot{h} \allowbreak \cdot \slot{w_out}", r"\slot{u}")
        return step.work(worked, "u", h=self.written(h), w_out=self.written(row), u=decimal(u, 3)).runs(SCORING)

    def predict(self, step: Step) -> Step:
        u = decimal(self.update.scores[self.true_at], 3)
        if self.sampled:
            return step.work(SIGMOID, "prediction", u=u, prediction=self.chance).runs(SQUEEZING)
        with np.errstate(over="ignore"):
            total = number(float(np.exp(self.update.scores.astype(float)).sum()), 4)
        return step.work(SOFTMAX, "prediction", u=u, total=total, prediction=self.chance).runs(SHARING)

    def loss(self, step: Step) -> Step:
        values = {"prediction": self.chance, "loss": decimal(self.update.loss, 3)}
        if self.sampled:
            values["negatives"] = decimal(-np.log(np.maximum(1 - self.update.errors[1:], 1e-30)).sum(), 3)
        return step.work(SAMPLED_LOSS if self.sampled else LOSS, "loss", **values).runs(LOSING[self.sampled])

    def error(self, step: Step) -> Step:
        error = decimal(self.update.errors[self.true_at], 3)
        return step.work(ERROR, "errors", prediction=self.chance, label=1, errors=error).runs(COMPARING[self.sampled])

    def gradient(self, step: Step) -> Step:
        worked = self._formula(r"\term{dh}{g#}", rf"\sum {_E} \, {_OUT} = \slot{{dh}}")
        return step.work(worked, "dh", dh=self.written(self.update.gradient)).runs(GATHERING)

    def move_output(self, step: Step, word: int) -> Step:
        """A word that was drawn twice moves by both its errors."""
        update = self.update
        error = decimal(update.errors[np.equal(update.outputs, word)].sum(), 3)
        numbers = r"\slot{w_out} \allowbreak {}- \slot{rate} \times \slot{errors} \allowbreak {}\times \slot{h}"
        subject = r"\term{moved}{\tilde{w}'#}"
        worked = self._formula(subject, rf"{_OUT} - \eta \, {_E} \, {_H}", numbers, r"\slot{moved}")
        vectors = {"w_out": update.before.w_out[word], "h": update.hidden, "moved": update.after.w_out[word]}
        values = {name: self.written(vector) for name, vector in vectors.items()}
        values["h"] = operand(values["h"])
        return step.work(worked, "moved", rate=number(update.rate, 3), errors=operand(error), **values).runs(MOVING_OUT)

    def move_input(self, step: Step) -> Step:
        update, word = self.update, self.update.inputs[0]
        share = "" if len(update.inputs) == 1 else rf"\frac{{{update.inputs.count(word)}}}{{{len(update.inputs)}}}"
        numbers = rf"\slot{{w}} \allowbreak {{}}- \slot{{rate}} \times {share} \slot{{dh}}"
        symbols = rf"\term{{w}}{{w#}} - \eta \, {share} \term{{dh}}{{g#}}"
        worked = self._formula(r"\term{moved}{\tilde{w}#}", symbols, numbers, r"\slot{moved}")
        vectors = {"w": update.before.w[word], "dh": update.gradient, "moved": update.after.w[word]}
        values = {name: self.written(vector) for name, vector in vectors.items()}
        values["dh"] = operand(values["dh"])
        return step.work(worked, "moved", rate=number(update.rate, 3), **values).runs(MOVING_IN)
