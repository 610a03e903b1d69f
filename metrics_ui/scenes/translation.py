"""Encoder, context vector and decoder in one picture; teacher forcing beside a free run; greedy beside beam search."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from metrics_core.language_models.chain_rule import sentence_probability
from metrics_core.language_models.decoding import Hypothesis
from metrics_core.language_models.next_token import START
from metrics_core.recurrent.translation import decoder_step, encode
from metrics_core.recurrent.translation_training import teacher_forcing
from metrics_core.recurrent.translator import Translator
from metrics_core.text.numbering import Tokens
from metrics_ui.formats import Figure, decimal, number, subscript
from metrics_ui.i18n import t
from metrics_ui.scenes.encoder_decoder import MOST_BARS, Decoder, Encoder
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import Formula, formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.unrolled import canvas, scrolling

MOST_CHOICES = 3
ROWS = 84, 230
"""Where two decoders stand, one above the other."""

_GIVEN = r"\term{word}{y_{<t}},\ \term{context}{x}"
ENCODING = formula(
    r"\term{encoded}{h_t}",
    r"\text{LSTM}(\term{source}{x_t},\ \term{earlier}{h_{t-1}})",
    r"\text{LSTM}(\slot{source},\ \slot{earlier})",
)
CONTEXT = formula(r"\term{context}{s_0}", r"\term{encoded}{(h_n,\ c_n)}")
DECODING = formula(r"\term{state}{s_t}", r"\text{LSTM}(\term{word}{y_{t-1}},\ \term{before}{s_{t-1}})")
PREDICTING = formula(rf"\term{{probabilities}}{{P(y_t \mid {_GIVEN})}}", r"\text{softmax}(\term{state}{s_t} W + b)")
CHOSEN = formula(r"P(\slot{own} \mid \dots)", r"\slot{probabilities}")
LOSS_SIDES = r"-\ln \term{p}{P(y_t \mid \term{true_word}{y_{<t}},\ x)}", r"-\ln \slot{p}", r"\slot{loss}"
READING, LEAVING = line(encode, "lstm_cell"), line(encode, "return")
WRITING, FORCING = line(decoder_step, "softmax"), line(teacher_forcing, "decoder_step")
MULTIPLYING = line(sentence_probability, "* factor")


def translation_scene(model: Translator, greedy: Hypothesis, beam: Hypothesis, reference: Tokens | None) -> Scene:
    """Without a reference in its vocabulary there is no teacher forcing to show."""
    story = Story(violet="source encoded", teal="word true_word state", rose="context")
    _tell_translation(story, model, greedy)
    if reference:
        _tell_forcing(story, model, greedy, reference)
    _tell_searches(story, greedy, beam)
    return story.scene([(t("decoding.greedy"), model.text(greedy.tokens))])


def _rounded(probabilities: Sequence[float]) -> list[Figure]:
    return [decimal(p, 3) if p >= 0.001 else number(p, 1) for p in probabilities]


def _tell_translation(story: Story, model: Translator, greedy: Hypothesis) -> None:
    output, size, ps = greedy.tokens, model.network.encoder.size, _rounded(greedy.factors)
    encoder, decoder = Encoder(model.source, model.encoded[1:]), Decoder(t("translation.decoder"), output, ps, 212)
    wire, choices, chain = encoder.hand_over(decoder), el("div.by-unit.next-words"), encoder.chain
    width = max(encoder.right, decoder.chain.right)
    drawing = canvas(width, 264, t("translation.picture"), decoder.chain.node, chain.node)
    story.chapter(t("translation.encoding"), scrolling(drawing), choices)
    for at, (word, state) in enumerate(zip(model.source, encoder.states, strict=True)):
        caption = t("translation.reads" if at else "translation.first_read", word=word, size=size)
        step = story.step(caption).reveal(state).focus(chain.cells[at]).runs(READING)
        step.work(ENCODING, "encoded", source=word, earlier=subscript("h", at))
        step.terms(source=[chain.words[at], chain.feeds[at]], earlier=chain.links[at], encoded=state)
    step = story.step(t("translation.context", size=size)).reveal(encoder.numbers).focus(encoder.context)
    step.work(CONTEXT, "context").terms(context=[encoder.numbers, wire], encoded=encoder.states[-1]).runs(LEAVING)
    step.mark("rose", encoder.numbers)

    story.chapter(t("translation.decoding"))
    for at, after in enumerate(model.next_tokens([output[:at] for at in range(len(output))])):
        rows = [row(words_cell(w), *_rounded([p]), cell(parts.bar(p), "wide")) for w, p in after.top(MOST_CHOICES)]
        choices.add(table := parts.table([t("translation.next_word"), "P", ""], rows))
        key = "first_write" if not at else "ends" if output[at] == model.end else "writes"
        read, own = (START, *output)[at], decoder.chain.cells[at]
        state = decoder.chain.state(at, model.state_after(output[:at]).h[0, :MOST_BARS])
        step = story.step(t(f"translation.{key}", read=read, word=output[at], p=ps[at])).runs(WRITING)
        step.only(table).reveal(table, state, decoder.outputs[at], decoder.inputs[at]).focus(own)
        step.work(DECODING).work(PREDICTING, "probabilities").work(CHOSEN, own=output[at], probabilities=ps[at])
        step.terms(word=decoder.inputs[at], before=decoder.chain.links[at], state=state, context=encoder.context)
        step.terms(probabilities=rows[0], own=decoder.outputs[at]).ask(t("translation.ask_word", read=read))


def _two_runs(title: str, upper: Decoder, lower: Decoder) -> Node:
    return scrolling(canvas(max(upper.chain.right, lower.chain.right), 282, title, upper.chain.node, lower.chain.node))


def _tell_forcing(story: Story, model: Translator, greedy: Hypothesis, reference: Tokens) -> None:
    output, factors = greedy.tokens, [float(factor.probability) for factor in model.factors(reference)]
    ps, rows, sheet = _rounded(factors), list[Node](), el("div.by-unit")
    forced = Decoder(t("translation.forced"), reference, ps, ROWS[0], own=False)
    free = Decoder(t("translation.free"), output, _rounded(greedy.factors), ROWS[1])
    story.chapter(t("translation.forcing"), _two_runs(t("translation.forcing"), forced, free), sheet)
    for at, (wanted, own) in enumerate(zip_longest(reference, output)):
        teacher = [(START, *reference)[at], wanted, ps[at]] if wanted else ["–"] * 3
        alone = [(START, *output)[at], own] if own else ["–"] * 2
        verdict = "matched" if own == wanted else "clipped"
        rows.append(row(at + 1, *teacher, alone[0], cell(alone[1], verdict)))
        words = {"read": teacher[0], "wanted": teacher[1], "p": teacher[2], "mine": alone[0], "own": alone[1]}
        caption = t(f"translation.{_situation(reference, output, at)}", **words)
        step = story.step(caption if at else f"{t('translation.why_forcing')} {caption}")
        step.only(rows[-1]).reveal(rows[-1]).runs(FORCING)
        if wanted:
            step.reveal(forced.outputs[at]).focus(forced.chain.cells[at])
            loss = formula(rf"\term{{loss}}{{\text{{{t('translation.loss').lower()}}}_t}}", *LOSS_SIDES)
            step.work(loss, "loss", p=ps[at], loss=decimal(-math.log(max(factors[at], 1e-300)), 3))
            step.terms(true_word=forced.chain.words[: at + 1], p=forced.outputs[at])
        if own:
            step.reveal(free.outputs[at], free.inputs[at]).focus(free.chain.cells[at]).mark(verdict, free.outputs[at])
    names = ("forced_reads", "wanted", "chance", "free_reads", "free_writes")
    sheet.add(parts.table(["t", *(t(f"translation.{name}") for name in names)], rows))


def _situation(reference: Tokens, output: Tokens, at: int) -> str:
    if at >= min(len(reference), len(output)):
        return "only_free" if at >= len(reference) else "only_forced"
    if reference[:at] != output[:at]:
        return "other_input"
    return "same_input" if reference[at] == output[at] else "parting"


def _product(count: int) -> Formula:
    factors = r"\allowbreak {}\times ".join(rf"\slot{{p{at}}}" for at in range(count))
    symbols = r"\prod_t \term{factor}{P(y_t \mid y_{<t},\ x)}"
    return formula(r"\term{probability}{P(y \mid x)}", symbols, factors, r"\slot{probability}")


def _tell_searches(story: Story, greedy: Hypothesis, beam: Hypothesis) -> None:
    searches = {"greedy": greedy, "beam": beam}
    runs = [
        Decoder(t(f"decoding.{name}"), found.tokens, _rounded(found.factors), y)
        for (name, found), y in zip(searches.items(), ROWS, strict=True)
    ]
    story.chapter(t("translation.searching"), _two_runs(t("translation.searching"), *runs))
    fork = next(
        (at for at, pair in enumerate(zip(greedy.tokens, beam.tokens, strict=False)) if len(set(pair)) > 1), None
    )
    totals = [number(found.probability, 3) for found in (greedy, beam)]
    captions = [t("translation.greedy_total", p=totals[0]), t("translation.beam_same", p=totals[1])]
    if fork is not None:
        key = "beam_better" if beam.probability > greedy.probability else "beam_worse"
        taken, passed = (_rounded(found.factors)[fork] for found in (beam, greedy))
        words = {"word": beam.tokens[fork], "taken": taken, "passed": passed}
        captions[1] = t(f"translation.{key}", **words, p=totals[1], greedy=totals[0])
    for run, (name, found), caption, total in zip(runs, searches.items(), captions, totals, strict=True):
        factors = {f"p{at}": p for at, p in enumerate(_rounded(found.factors))}
        step = story.step(caption, name).reveal(run.outputs, run.inputs).runs(MULTIPLYING)
        step.work(_product(len(factors)), "probability", probability=total, **factors)
        step.terms(factor=run.outputs, probability=run.chain.cells, **dict(zip(factors, run.outputs, strict=True)))
        step.focus([] if fork is None else [run.chain.cells[fork], run.outputs[fork]])
