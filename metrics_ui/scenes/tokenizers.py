"""One pair under each tokenizer: its tokens, a line for each match, and the scores that follow."""

from collections.abc import Mapping
from dataclasses import dataclass

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.rouge import SentenceRouge
from metrics_core.text.numbering import cut
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.code import line
from metrics_ui.scenes.kit.formula import formula
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.parts import cell, row, words_cell
from metrics_ui.scenes.kit.story import Scene, Step, Story
from metrics_ui.scenes.shared_words import join_matches

UNIGRAMS = formula(
    r"\term{p}{p_1}",
    r"\frac{\term{matches}{\text{matches}}}{\term{tokens}{\text{tokens}}} = \frac{\slot{matches}}{\slot{tokens}}",
)
SCORE = formula(r"\term{score}{\text{score}}", r"100 \cdot \text{BP} \cdot (p_1 \cdots p_N)^{1/N}", r"\slot{score}")
SPLITTING = line(cut, ".split")


@dataclass(frozen=True)
class Scores:
    sacrebleu: SentenceBleu
    bleu: SentenceBleu
    rouge: SentenceRouge


def tokenizers_answer(scores: Mapping[str, Scores]) -> list[tuple[str, str]]:
    return [
        (name, f"{100 * scores[name].sacrebleu.score:.1f}") for name in ("13a", "ko-mecab", "char") if name in scores
    ]


def tokenizers_scene(scores: Mapping[str, Scores]) -> Scene:
    story, pairs, sheet, rows = Story(violet="tokens"), el("div.cut-pairs"), el("div.by-tokenizer"), list[Node]()
    story.panel(pairs, sheet)
    for name, found in scores.items():
        result, p1 = found.sacrebleu, found.sacrebleu.precisions[0]
        length, precisions = cell(result.candidate_length), [cell(ratio(p)) for p in result.precisions]
        score = el("td.filled", f"{100 * result.score:.1f}", style=f"--size:{result.score:.3f}")
        cells = [length, *precisions, score, cell(number(found.bleu.score, 4)), cell(number(found.rouge.score, 4))]
        rows.append(row(words_cell(name), *cells))
        story.chapter(name)
        values = {"count": result.candidate_length, "p": ratio(p1), "score": 100 * result.score}
        rule = t(f"tokenizers.{name.replace('+', 'p')}")
        step = story.step(t("tokenizers.step", rule=rule, **values)).reveal(cells).focus(rows[-1]).runs(SPLITTING)
        step.ask(t("tokenizers.ask", name=name), answer=ratio(p1)).terms(tokens=length, p=precisions[0], score=score)
        step.work(UNIGRAMS, "tokens", matches=p1.numerator, tokens=p1.denominator)
        step.work(SCORE, "score", score=f"{100 * result.score:.1f}")
        pairs.add(_cut_pair(step, result))
    preset = next(iter(scores.values())).bleu.preset
    head = [
        t("settings.tokenizer"),
        t("ngrams.tokens"),
        "p₁",
        "p₂",
        "p₃",
        "p₄",
        "sacreBLEU",
        f"BLEU ({preset})",
        "ROUGE-L F",
    ]
    sheet.add(parts.table(head, rows))
    return story.scene(tokenizers_answer(scores))


def _cut_pair(step: Step, result: SentenceBleu) -> Node:
    [candidate], references = pair_sentences([result])
    wires, table = parts.wired_sentences(candidate, *references), result.table(1)
    joined = join_matches(wires, table, [candidate, *references])
    step.only(wires.scroller, joined).reveal(joined).terms(matches=joined)
    for sentence, matched in zip([candidate, *references], table.matched, strict=True):
        for word, is_matched in zip(sentence.words, matched, strict=True):
            step.flash("matched" if is_matched else "unmatched", word)
    return wires.scroller
