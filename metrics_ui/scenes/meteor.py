"""Lines between paired words, stage by stage; then F, the chunks, and the penalty."""

from metrics_core.metrics.meteor import chunks_of, meteor
from metrics_core.metrics.word_pairs import Pair, pair_from_the_end, pair_words
from metrics_core.scoring.meteor import STAGES, SentenceMeteor
from metrics_core.support.messages import excerpt
from metrics_core.text.stems import stem_of
from metrics_ui.formats import number
from metrics_ui.i18n import t
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import Sentence, cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story

LOOKS = ("matched", "clipped", "clipped.meteor-synonym")
"""By stage, the classes of its lines and words."""
MOST_CHUNK_STEPS = 8

PAIRS = formula(
    r"\term{m}{m}",
    " + ".join(rf"\term{{{stage}}}{{m_\text{{{stage}}}}}" for stage in STAGES),
    r"\slot{exact} + \slot{stem} + \slot{synonym} = \slot{m}",
)
PRECISION = formula(r"\term{P}{P}", r"\frac{\term{m}{m}}{\term{c}{c}} = \frac{\slot{m}}{\slot{c}} = \slot{P}")
RECALL = formula(r"\term{R}{R}", r"\frac{\term{m}{m}}{\term{r}{r}} = \frac{\slot{m}}{\slot{r}} = \slot{R}")
MEAN = formula(
    r"\term{F}{F}",
    r"\frac{\term{P}{P} \term{R}{R}}{\alpha \term{P}{P} + (1 - \alpha) \term{R}{R}}",
    r"\frac{\slot{P} \cdot \slot{R}}{\slot{alpha} \cdot \slot{P} + \slot{rest} \cdot \slot{R}}"
    r" \allowbreak {}= \slot{F}",
)
PENALTY = formula(
    r"\term{penalty}{\text{Pen}}",
    r"\gamma \left(\frac{\term{chunks}{\text{chunks}}}{\term{m}{m}}\right)^\beta",
    r"\slot{gamma} \left(\frac{\slot{chunks}}{\slot{m}}\right)^{\slot{beta}} = \slot{penalty}",
)
SCORE = formula(
    r"\term{score}{\text{METEOR}}",
    r"\term{F}{F} (1 - \term{penalty}{\text{Pen}})",
    r"\slot{F} (1 - \slot{penalty}) \allowbreak {}= \slot{score}",
)
SEATING = {"fewest-chunks": line(pair_words, "_seat("), "from-the-end": line(pair_from_the_end, "= number")}
STARTING = line(chunks_of, "not in pairs")
RUNS = {name: line(meteor, f" {name} = ") for name in ("P", "R", "F", "penalty", "score")}


def meteor_scene(result: SentenceMeteor) -> Scene:
    return _Telling(result).scene()


class _Telling:
    def __init__(self, result: SentenceMeteor) -> None:
        self.result, self.story = result, Story(violet="c P", teal="r R", rose="chunks penalty")
        self.texts = result.tokens[0], result.tokens[1 + result.best_reference]
        label = parts.reference_label(result.best_reference, len(result.reference_scores))
        self.candidate, self.reference = Sentence(t("scene.candidate"), self.texts[0]), Sentence(label, self.texts[1])
        self.wires = parts.wired_sentences(self.candidate, self.reference, kind="meteor-texts")
        self.lines = {
            (i, j): self.wires.join(self.candidate.words[i], self.reference.words[j], f"{LOOKS[stage]}.meteor-pair")
            for (i, j), stage in sorted(result.pairs.items())
        }
        values = (result.precision, result.recall, result.f_mean, result.penalty, result.score)
        tints = ("violet", "teal", "", "rose", "")
        self.cells = {
            name: [cell(parts.bar(value, tint), "meteor-bar"), cell(value)]
            for name, value, tint in zip(RUNS, values, tints, strict=True)
        }
        self.rows = {name: row(words_cell(t(f"meteor.row_{name}")), *own) for name, own in self.cells.items()}

    def scene(self) -> Scene:
        story, sheet, measures = self.story, el("div.meteor-sheet"), parts.table([], self.rows.values())
        story.chapter(t("meteor.pairing"), self.wires.scroller, sheet)
        story.terms(m=list(self.lines.values()), **self.cells)
        stages = self._pairing()
        self._mean(stages, measures)
        sheet.add(stages, self._chunks(), measures)
        return story.scene(meteor_answer(self.result))

    def _words(self, pairs: list[Pair]) -> list[Node]:
        return [word for i, j in pairs for word in (self.candidate.words[i], self.reference.words[j])]

    def _named(self, stage: str, i: int, j: int) -> str:
        ours, theirs = self.texts[0][i], self.texts[1][j]
        if stage == "exact":
            return ours
        return f"{ours} ~ {theirs}" + (f" ({stem_of(ours)})" if stage == "stem" else "")

    def _pairing(self) -> Node:
        result, rows, counts = self.result, [], dict[str, int]()
        if len(scores := result.reference_scores) > 1:
            listed = ", ".join(number(score, 4) for score in scores)
            self.story.step(t("meteor.best", label=self.reference.label, scores=excerpt(listed, 60)))
        for at, stage in enumerate(STAGES):
            pairs = [pair for pair in self.lines if result.pairs[pair] == at]
            counts[stage], named = len(pairs), [self._named(stage, *pair) for pair in pairs]
            is_off = stage == "stem" and not result.settings.match_stems
            outcome = "off" if is_off else "found" if pairs else "none"
            caption = t(f"meteor.{stage}_{outcome}", count=len(pairs), example=excerpt(", ".join(named), 70))
            found = [cell(", ".join(named) or "–", "meteor-pairs"), cell(len(pairs))]
            rows.append(row(el("th", el(f"span.token.{LOOKS[at]}", t(f"meteor.{stage}")), scope="row"), *found))
            lines = [self.lines[pair] for pair in pairs]
            step = self.story.step(caption, stage).reveal(lines).fill(found).runs(SEATING[result.settings.alignment])
            for look in LOOKS[at].split("."):
                step.mark(look, self._words(pairs))
            total = {"m": result.matches} if stage == STAGES[-1] else {}
            step.work(PAIRS, stage, **counts, **total).ask(t(f"meteor.ask_{stage}"), answer=len(pairs))
            step.terms(**{stage: [*lines, found[1]]})
        paired = set(map(id, self._words(list(self.lines))))
        step.mark("unmatched", [w for w in (*self.candidate.words, *self.reference.words) if id(w) not in paired])
        return parts.table([t("meteor.stage"), t("meteor.pairs"), "m"], rows)

    def _mean(self, stages: Node, measures: Node) -> None:
        result, story, m, (c, r) = self.result, self.story, self.result.matches, map(len, self.texts)
        story.chapter("F")
        step = story.step(t("meteor.precision", m=m, c=c, value=result.precision), "P").hide(stages).show(measures)
        step.fill(self.cells["P"]).work(PRECISION, "P", m=m, c=c, P=result.precision).runs(RUNS["P"])
        step.terms(c=self.candidate.words).ask(t("meteor.ask_P"))
        step = story.step(t("meteor.recall", m=m, r=r, value=result.recall), "R").fill(self.cells["R"])
        step.work(RECALL, "R", m=m, r=r, R=result.recall).runs(RUNS["R"])
        step.terms(r=self.reference.words).ask(t("meteor.ask_R"))
        alpha, rest = result.settings.alpha, round(1 - result.settings.alpha, 12)
        step = story.step(
            t("meteor.mean" if m else "meteor.no_pairs", alpha=alpha, rest=rest, value=result.f_mean), "F"
        )
        shares = {"P": number(result.precision, 4), "R": number(result.recall, 4)}
        step.work(MEAN, "F", **shares, alpha=alpha, rest=rest, F=result.f_mean)
        step.fill(self.cells["F"]).runs(RUNS["F"]).ask(t("meteor.ask_F"))

    def _chunks(self) -> Node:
        result, story, chunks, settings = self.result, self.story, self.result.chunks, self.result.settings
        texts = [" ".join(self.texts[0][i] for i, _ in chunk) for chunk in chunks]
        cards = [el("span.meteor-chunk", el("small", at), el("bdi", text)) for at, text in enumerate(texts, 1)]
        tray, m = el("div.tokens.meteor-tray", cards), result.matches
        story.terms(chunks=cards)
        story.chapter(t("meteor.chunks"))
        step = story.step(t("meteor.why_chunks")).show(tray).work(PENALTY, "chunks").runs(STARTING)
        for at, chunk in enumerate(chunks[:MOST_CHUNK_STEPS]):
            key = "meteor.chunk" if at else "meteor.first_chunk"
            step = story.step(t(key, number=at + 1, words=excerpt(texts[at]))).reveal(cards[at])
            step.focus(cards[at], self._words(chunk))
            step.flash("faint", [wire for pair, wire in self.lines.items() if pair not in chunk])
        how = "meteor.fewest" if settings.alignment == "fewest-chunks" else "meteor.from_the_end"
        step = story.step(t(how if m else "meteor.no_chunks", count=len(chunks), m=m), "chunks")
        step.reveal(cards[MOST_CHUNK_STEPS:]).focus(tray).work(PENALTY, "chunks", chunks=len(chunks), m=m)

        story.chapter("METEOR")
        values = {"chunks": len(chunks), "m": m, "beta": settings.beta, "gamma": settings.gamma}
        step = story.step(t("meteor.penalty", **values, value=result.penalty), "penalty").fill(self.cells["penalty"])
        step.work(PENALTY, "penalty", **values, penalty=result.penalty).runs(RUNS["penalty"])
        step.ask(t("meteor.ask_penalty"))
        step = story.step(t("meteor.score", f=result.f_mean, value=result.score), "score").fill(self.cells["score"])
        step.work(SCORE, "score", F=result.f_mean, penalty=result.penalty, score=result.score).runs(RUNS["score"])
        step.ask(t("meteor.ask_score"))
        return tray


def meteor_answer(result: SentenceMeteor) -> list[tuple[str, str]]:
    return [
        ("m", str(result.matches)),
        (t("meteor.chunks"), str(len(result.chunks))),
        ("F", number(result.f_mean)),
        ("METEOR", number(result.score)),
    ]
