"""One sentence through two translators: by way of a single vector, and with a look back for every word."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from metrics_core.attending.comparison import Translation, bleu_by_length
from metrics_core.attending.translation import attentive_step
from metrics_core.language_models.next_token import END
from metrics_core.recurrent.translation import decoder_step
from metrics_core.scoring.bleu import sentence_bleu
from metrics_core.scoring.tokens import tokenize
from metrics_ui.formats import decimal, number
from metrics_ui.i18n import t
from metrics_ui.scenes.attention_parts import FAINTEST, Alignment, summed
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.plot import Plot
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.kit.wires import Wires

Curves = Mapping[str, Sequence[tuple[int, float]]]
"""For each translator, its BLEU at each length."""

MOST_TERMS, SHARP = 3, 0.5
WITHOUT_A_SOURCE = {END: "ends", "the": "article", "a": "article"}
"""Words that translate no Korean word, and their captions."""

LAST_STATE = formula(r"\term{context}{\text{context}}", r"\term{K}{(h_n, c_n)}")
WEIGHTS = formula(
    r"\term{weights}{a}", r"\text{softmax}(\term{query}{q} \cdot \term{K}{h_1}, \dots, q \cdot \term{K}{h_n})"
)
BY_LENGTH = formula(r"\text{BLEU}", r"\text{BP} \cdot (p_1 p_2 p_3 p_4)^{1/4}")
PLAIN, LOOKING = line(decoder_step, "lstm_cell("), line(attentive_step, "attend(")
SCORING = line(bleu_by_length, "corpus_bleu(")


def attentive_scene(
    results: Mapping[str, Translation], reference: str, glosses: Mapping[str, str], curves: Curves, units: int
) -> Scene:
    story = Story(violet="query", teal="K H", rose="context")
    plain, attentive = results["plain"], results["attentive"]
    _tell_bottleneck(story, plain, reference, glosses, units)
    _tell_alignment(story, attentive, glosses)
    _tell_comparison(story, results, reference, curves)
    if not reference.strip():
        return story.scene([(t("attention.source_words"), str(len(plain.source)))])
    scores = {name: sentence_bleu(result.text, [reference]).score for name, result in results.items()}
    return story.scene([(f"BLEU · {t(f'attention.{name}')}", number(score, 3)) for name, score in scores.items()])


def _judged(result: Translation, reference: str, label: str) -> parts.Sentence:
    """Its words, coloured by whether the reference has them in that place."""
    words = result.text.split()
    sentence = parts.Sentence(label, words)
    if wanted := tokenize(reference):
        blocks = SequenceMatcher(None, words, wanted, autojunk=False).get_matching_blocks()
        right = {block.a + offset for block in blocks for offset in range(block.size)}
        for at, word in enumerate(sentence.words):
            word.name += ".matched" if at in right else ".unmatched.mistaken"
    return sentence


def _verdict(result: Translation, reference: str) -> str:
    if not reference.strip():
        return ""
    return " " + t("attention.right" if tokenize(result.text) == tokenize(reference) else "attention.wrong")


def _tell_bottleneck(story: Story, result: Translation, reference: str, glosses: Mapping[str, str], units: int) -> None:
    words = [el("span.token", word) for word in result.source]
    cards = [el("span", el("small.muted", glosses[word]), own) for word, own in zip(result.source, words, strict=True)]
    neck, output = el("span.token", t("attention.neck", units=units)), _judged(result, reference, t("attention.plain"))
    written = el("span.tokens", output.words)
    wires = Wires(el("div.bottleneck", el("div.read", cards), neck, written))
    story.chapter(t("attention.plain"), wires.scroller)
    story.terms(K=words[-1], context=neck)
    step = story.step(t("attention.squeezed", count=len(words), units=units)).focus(neck).runs(PLAIN)
    step.work(LAST_STATE, "context").reveal([wires.join(word, neck, "faint") for word in words])
    step = story.step(t("attention.from_one_vector") + _verdict(result, reference), "plain")
    step.reveal(written, wires.join(neck, written, "arrow")).work(LAST_STATE)


def _tell_alignment(story: Story, result: Translation, glosses: Mapping[str, str]) -> None:
    source = result.source
    drawn = Alignment(result.words, source, result.alignment, t("attention.weights"), [glosses[w] for w in source])
    story.chapter(t("attention.attentive"), drawn.node)
    story.step(t("attention.keeps_all", count=len(source))).work(WEIGHTS).terms(K=drawn.keys).runs(LOOKING)
    for at, (word, weights) in enumerate(zip(result.words, result.alignment, strict=True)):
        order = [int(key) for key in (-weights).argsort() if weights[key] >= FAINTEST][:MOST_TERMS]
        strongest, weight = source[order[0]], weights[order[0]]
        key = WITHOUT_A_SOURCE.get(word, "looks" if weight >= SHARP else "spreads")
        values = {"word": word, "source": strongest, "gloss": glosses[strongest], "weight": decimal(weight, 2)}
        step = story.step(t(f"attention.{key}", **values, p=decimal(result.probabilities[at], 2)), f"word{at + 1}")
        pieces = [f"{decimal(weights[key], 2)} h({source[key]})" for key in order]
        side, slots = summed(pieces + ["…"] * (len(order) < len(source)))
        drawn.look(step.reveal(drawn.queries[at]), at, stays=word not in WITHOUT_A_SOURCE).work(
            WEIGHTS, "weights"
        ).runs(LOOKING)
        step.work(formula(r"\term{context}{c}", r"\sum_i \term{weights}{a_i} \, \term{K}{h_i}", side), **slots)
    story.step(t("attention.alignment"), "alignment").work(WEIGHTS).terms(weights=drawn.map.cells)


def _tell_comparison(story: Story, results: Mapping[str, Translation], reference: str, curves: Curves) -> None:
    lengths = [length for length, _ in curves["plain"]]
    ticks = [(float(length), str(length)) for length in lengths]
    plot = Plot((lengths[0], lengths[-1]), (0, 1), (t("attention.source_words"), "BLEU"), (520, 220), ticks)
    drawn: dict[str, Node] = {
        "plain": plot.curve(curves["plain"], "rose", t("attention.plain"), below=True),
        "attentive": plot.curve(curves["attentive"], "teal", t("attention.attentive")),
    }
    outputs = [_judged(result, reference, t(f"attention.{name}")) for name, result in results.items()]
    story.chapter(t("attention.by_length"), plot.node, el("div.outputs", parts.sentences(*outputs)))
    for name, curve in drawn.items():
        (short, first), (long, last) = curves[name][0], curves[name][-1]
        values = {"short": short, "first": decimal(first, 2), "long": long, "last": decimal(last, 2)}
        step = story.step(t(f"attention.curve_{name}", **values), "length").reveal(curve)
        step.work(BY_LENGTH).runs(SCORING)
