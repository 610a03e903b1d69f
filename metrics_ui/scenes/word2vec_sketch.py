"""word2vec in two dimensions, where its vectors can be seen to move: one update, then twenty, then all."""

import numpy as np

from metrics_core.embeddings.word2vec import learn
from metrics_core.embeddings.word2vec_sketch import Sketch
from metrics_core.embeddings.word2vec_training import Snapshot
from metrics_core.embeddings.word2vec_update import Update
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.plane import ORIGIN, Plane
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Step, Story
from metrics_ui.scenes.word2vec_network import Network
from metrics_ui.scenes.word2vec_update import Outputs
from metrics_ui.scenes.word2vec_working import Working

MEAN_LOSS = formula(r"\term{loss}{\bar{L}}", r"\frac{1}{N} \sum_{i=1}^{N} L_i", r"\slot{loss}")
ALIKE = formula(r"\cos(\term{h}{\slot{a}}, \term{h}{\slot{b}})", r"\slot{cosine}")
LEARNING = line(learn, "update(net")


class _Vectors:
    """Every row of W as a dot and, as rings, the rows of W′ that the update in hand uses."""

    def __init__(self, sketch: Sketch) -> None:
        words, tables = sketch.corpus.vocabulary, [sketch.updates[0].before, *(u.after for u in sketch.updates)]
        points = np.vstack([ORIGIN, *(table.w for table in tables), *(table.w_out for table in tables)])
        self.plane = Plane(points, t("word2vec.plane"), (310, 285))
        self.plane.axes()
        self.inputs = [self.plane.dot(word, "word2vec-in", ray=True) for word in words]
        self.outputs = [self.plane.dot(f"{word}′", "hollow.word2vec-out", ray=True) for word in words]
        self.plane.send(Step(0, ""), self.outputs, tables[0].w_out)

    def show(self, step: Step, update: Update, now: Snapshot, moved: Snapshot | None = None) -> None:
        """With an arrow from wherever a vector stood in `moved`."""
        [word], scored = update.inputs, list(dict.fromkeys(update.outputs))
        active = [self.inputs[word], *(self.outputs[at] for at in scored)]
        points = [now.w[word], *now.w_out[scored]]
        paths = list(zip([moved.w[word], *moved.w_out[scored]], points, strict=True)) if moved else []
        rest = [at for at in range(len(self.inputs)) if at != word]
        lines = [*paths, *((ORIGIN, point) for point in points)]
        self.plane.send(step, active + [self.inputs[at] for at in rest], [*points, *now.w[rest]], lines)
        step.flash("word2vec-active", (dot.node for dot in active)).terms(h=active[0].node)
        step.flash("matched", active[1].node).flash("clipped", (dot.node for dot in active[2:]))
        arrows = [
            self.plane.line(start, end, "word2vec-step", arrow=True) for start, end in paths if (start != end).any()
        ]
        step.reveal(arrows).then.hide(arrows)


def tell_sketch(story: Story, sketch: Sketch) -> None:
    words, vectors, sheets = sketch.corpus.vocabulary, _Vectors(sketch), el("div")
    network = Network(words, 2, (), (260, 285))
    story.chapter(t("word2vec.one"), el("div.columns.word2vec-sketch", network.node, vectors.plane.node), sheets)
    _tell_first(story, sketch, network, vectors, sheets)
    story.chapter(t("word2vec.twenty", count=len(sketch.updates)))
    for update in sketch.updates[1:]:
        working = Working(update, sampled=True)
        outputs, names = Outputs(words, working), _names(sketch, update)
        key = "word2vec.again" if names["negatives"] else "word2vec.again_alone"
        caption = t(key, number=update.number, **{name: text for name, text in names.items() if text})
        step = story.step(f"{t('word2vec.why_again')} {caption}" if update.number == 2 else caption, inserted=True)
        sheets.add(outputs.node)
        outputs.tie(working.move_output(step.only(outputs.node), update.target))
        step.terms(moved=outputs.moved[0]).reveal(outputs.errors.values(), outputs.moved.values())
        step.ask(t("word2vec.ask_error", **names), answer=outputs.error)
        network.light(step, update.inputs, update.target, update.outputs)
        vectors.show(step, update, update.after, moved=update.before)
    _tell_all(story, sketch)


def _names(sketch: Sketch, update: Update) -> dict[str, str]:
    words = sketch.corpus.vocabulary
    negatives = ", ".join(words[at] for at in dict.fromkeys(update.outputs) if at != update.target)
    return {"word": words[update.inputs[0]], "target": words[update.target], "negatives": negatives}


def _tell_first(story: Story, sketch: Sketch, network: Network, vectors: _Vectors, sheets: Node) -> None:
    update, working = sketch.updates[0], Working(sketch.updates[0], sampled=True)
    outputs, names, before = Outputs(sketch.corpus.vocabulary, working), _names(sketch, update), update.before
    sheets.add(outputs.node)
    now = before

    def tell(key: str, then: Snapshot | None = None, **values: object) -> Step:
        nonlocal now
        step = story.step(t(f"word2vec.{key}", **names, **values), inserted=True)
        network.light(step, update.inputs, update.target, update.outputs)
        vectors.show(step, update, then or now, moved=then and now)
        now = then or now
        return outputs.tie(step)

    working.hidden(tell("guessing", count=len(sketch.corpus.ids)))
    working.hidden(tell("samples" if names["negatives"] else "samples_alone")).fill(outputs.labels.values())
    step = working.score(tell("flat_scores", score=outputs.score)).fill(outputs.scores.values())
    step.mark("word2vec-met", network.node)
    step.ask(t("word2vec.ask_flat_score", h=working.written(update.hidden), **names), answer=outputs.score)
    step = working.predict(tell("sigmoid", p=working.chance)).fill(outputs.predictions.values())
    step.ask(t("word2vec.ask_sigmoid", **names), answer=working.chance)
    step = working.error(tell("errors", error=outputs.error)).fill(outputs.errors.values())
    step.ask(t("word2vec.ask_error", **names), answer=outputs.error)

    pulled = before.w_out.copy()
    pulled[update.target] = update.after.w_out[update.target]
    step = tell("pull", Snapshot(1, before.w, pulled), rate=update.rate).fill(outputs.moved[0])
    working.move_output(step, update.target).terms(moved=outputs.moved[0])
    step = tell("push" if names["negatives"] else "true_word_drawn", Snapshot(1, before.w, update.after.w_out))
    pushed = next((word for word in update.outputs if word != update.target), None)
    step.fill(list(outputs.moved.values())[1:])
    if pushed is not None:
        working.move_output(step, pushed)
    score = decimal(update.after.w[update.inputs[0]] @ update.after.w_out[update.target], 3)
    step = tell("follow", update.after, before=outputs.score, after=score)
    working.move_input(working.gradient(step)).terms(w=vectors.inputs[update.inputs[0]].node).then.hide(outputs.node)


def _tell_all(story: Story, sketch: Sketch) -> None:
    model, words = sketch.model, sketch.corpus.vocabulary
    snapshots, epochs = model.snapshots[1:], len(model.losses)
    plane = Plane(np.vstack([ORIGIN, *(snapshot.w for snapshot in snapshots)]), t("word2vec.plane"), (350, 320))
    plane.axes()
    dots = [plane.dot(word, "word2vec-in", ray=True) for word in words]
    plot = Plot((0, epochs), (0, max(model.losses)), (t("word2vec.epoch_axis"), t("word2vec.loss")), (250, 240))
    plot.curve(enumerate(model.losses, 1), "muted")
    story.chapter(t("word2vec.all"), parts.columns(plane.node, plot.node))
    story.terms(loss=(point := plot.point()))
    for snapshot in snapshots:
        loss = number(model.losses[snapshot.epoch - 1], 3)
        key = "word2vec.first_epoch" if snapshot.epoch == 1 else "word2vec.epoch"
        step = story.step(t(key, epoch=snapshot.epoch, losses=loss), inserted=True)
        plane.send(step.work(MEAN_LOSS, "loss", loss=loss).runs(LEARNING), dots, snapshot.w)
        plot.send(step, point, snapshot.epoch, loss.value, loss)
    if alike := sketch.most_alike():
        a, b, shared = alike
        cosine = number(model.similarity(a, b), 3)
        step = story.step(t("word2vec.alike", a=a, b=b, shared=", ".join(shared[:4]), cosine=cosine), inserted=True)
        pair = [dots[words.index(word)].node for word in (a, b)]
        step.work(ALIKE, "cosine", a=a, b=b, cosine=cosine).terms(h=pair, a=pair[0], b=pair[1]).flash(
            "word2vec-active", pair
        )
        plane.send(step, dots, model.vectors, [(ORIGIN, model[word]) for word in (a, b)])
