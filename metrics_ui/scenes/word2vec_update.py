"""One word2vec update with every number on show, in as many dimensions as the learner chose."""

from collections.abc import Sequence

import numpy as np

from metrics_core.support.arrays import Floats
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.grids import numbers
from metrics_ui.scenes.kit.html import Child, Node, el
from metrics_ui.scenes.kit.parts import cell, column_title, equation, row, words_cell
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.word2vec_working import Working

MOST_ROWS = 12


def _whole(vector: Floats) -> Node:
    return cell(numbers(vector, 3, len(vector)), "word2vec-vector")


class Outputs:
    """A row for each word that is scored. Of a large vocabulary, those with the least error are added up in one."""

    def __init__(self, words: Sequence[str], working: Working) -> None:
        update, self._true_at = working.update, working.true_at
        most = len(update.outputs) if working.sampled else MOST_ROWS
        shown = sorted({working.true_at, *np.argsort(-np.abs(update.errors), kind="stable")[:most].tolist()})
        self.score, self.error = (decimal(own[working.true_at], 3) for own in (update.scores, update.errors))
        self.vectors = {k: _whole(update.before.w_out[update.outputs[k]]) for k in shown}
        self.labels = {k: cell(1, "matched") if k == working.true_at else cell(0) for k in shown}
        self.scores = {k: cell(decimal(update.scores[k], 3)) for k in shown}
        self.predictions = {k: cell(working.prediction(k)) for k in shown}
        self.errors = {k: cell(decimal(update.errors[k], 3)) for k in shown}
        self.moved = {k: _whole(update.after.w_out[update.outputs[k]]) for k in shown}
        columns = self.vectors, self.scores, self.predictions, self.labels, self.errors, self.moved
        self.rows = {k: row(words_cell(words[update.outputs[k]]), *(own[k] for own in columns)) for k in shown}
        scoring, new_row = (
            list(map(column_title, ["u", "p", t("word2vec.label_y")])),
            column_title(t("word2vec.new_row")),
        )
        self.while_scoring = [*scoring, *self.scores.values(), *self.predictions.values(), *self.labels.values()]
        self.while_moving = [new_row, *self.moved.values()]
        rest = None
        if left_out := len(update.outputs) - len(shown):
            total = decimal(np.delete(update.errors, shown).sum(), 3)
            p, error = self.predictions[-1], self.errors[-1] = cell(total), cell(total)
            score, label, moved = cell(None), cell(0), cell(None)
            rest = row(words_cell(t("word2vec.others", count=left_out)), None, score, p, label, error, moved)
            self.while_scoring += [score, p, label]
            self.while_moving.append(moved)
        head: list[Child] = ["W′", "w′", *scoring, t("word2vec.error"), new_row]
        self.node = parts.table(head, self.rows.values(), rest)

    def tie(self, step: Step) -> Step:
        """The formulas are worked for the true word."""
        at = self._true_at
        step.terms(w_out=self.vectors[at], u=self.scores[at], prediction=self.predictions[at], label=self.labels[at])
        return step.terms(errors=self.errors.values())


def tell_update(story: Story, words: Sequence[str], working: Working) -> None:
    update, outputs = working.update, Outputs(words, working)
    looked_up, changed = ([_whole(table.w[i]) for i in update.inputs] for table in (update.before, update.after))
    rows = [row(words_cell(words[i]), *own) for i, *own in zip(update.inputs, looked_up, changed, strict=True)]
    hidden, gradient = _whole(update.hidden), _whole(update.gradient)
    rows += [row(words_cell("h"), hidden, None), row(words_cell("g = ∂L/∂h"), gradient, None)]
    loss, new_row = equation("L", decimal(update.loss, 3)), column_title(t("word2vec.new_row"))
    story.panel(el("div.word2vec-update", parts.columns(parts.table(["W", "w", new_row], rows), loss), outputs.node))
    story.terms(h=hidden, w=looked_up, dh=gradient, loss=loss)
    inputs, target, p = ", ".join(words[i] for i in update.inputs), words[update.target], working.chance

    def tell(key: str, **values: object) -> Step:
        return outputs.tie(story.step(t(f"word2vec.{key}", target=target, **values)))

    working.hidden(tell("lookup", number=update.number, epoch=update.epoch, inputs=inputs), False).focus(looked_up)
    step = tell("average" if len(update.inputs) > 1 else "copy", count=len(update.inputs))
    working.hidden(step).fill(hidden).flash("used", looked_up)
    step = working.score(tell("scores", count=len(update.outputs), score=outputs.score)).fill(outputs.scores.values())
    step.ask(t("word2vec.ask_score", target=target), answer=outputs.score)
    kind = "sigmoid" if working.sampled else "softmax"
    step = working.predict(tell(kind, p=p)).fill(outputs.predictions.values())
    step.ask(t(f"word2vec.ask_{kind}", target=target), answer=p)
    step = tell("loss_sampled" if working.sampled else "loss_softmax", p=p, loss=decimal(update.loss, 3))
    working.loss(step).fill(loss).ask(t("word2vec.ask_loss"))
    step.terms(negatives=[own for k, own in outputs.predictions.items() if k and working.sampled])
    step = working.error(tell("errors", error=outputs.error)).fill(outputs.errors.values())
    step.ask(t("word2vec.ask_error", target=target), answer=outputs.error)
    if skipped := [own for k, own in outputs.rows.items() if working.is_skipped(k)]:
        tell("true_word_drawn").focus(skipped)
    working.gradient(tell("gradient")).fill(gradient).terms(w_out=outputs.vectors.values())
    count = int((update.after.w_out != update.before.w_out).any(axis=1).sum())
    step = tell("step_output", rate=number(update.rate, 3), count=count, size=len(words)).fill(outputs.moved.values())
    working.move_output(step, update.target).terms(moved=outputs.moved[working.true_at])
    # All the columns at once would need tiny type, so the new rows take the place of what is done with.
    step.hide(outputs.while_scoring, loss).show(outputs.while_moving, new_row, changed)
    step = tell("step_input", count=len(set(update.inputs)), size=len(words))
    working.move_input(step).fill(changed).terms(moved=changed[0])
