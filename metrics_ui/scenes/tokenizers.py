"""One pair under each tokenizer."""

from collections.abc import Mapping
from dataclasses import dataclass

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.rouge import SentenceRouge
from metrics_ui.formats import number, ratio
from metrics_ui.i18n import t
from metrics_ui.scenes.clipping import pair_sentences
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Child, el
from metrics_ui.scenes.kit.parts import row, words_cell
from metrics_ui.scenes.kit.story import Scene, Story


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
    story, tokens, rows = Story(), el("div.steady"), []
    sheet = el("div")
    story.panel(tokens, sheet)
    for name, found in scores.items():
        result = found.sacrebleu
        counted = [str(result.candidate_length), *map(ratio, result.precisions)]
        figures: list[Child] = [
            el("strong", f"{100 * result.score:.1f}"),
            number(found.bleu.score, 4),
            number(found.rouge.score, 4),
        ]
        rows.append(row(words_cell(name), *counted, *figures))
        [candidate], references = pair_sentences([result])
        shown = parts.sentences(candidate, *references)
        tokens.add(shown)
        story.chapter(name)
        values = {"count": result.candidate_length, "p": ratio(result.precisions[0]), "score": 100 * result.score}
        step = story.step(t("tokenizers.step", rule=t(f"tokenizers.{name.replace('+', 'p')}"), **values))
        step.only(shown).focus(rows[-1])
        for sentence, matched in zip([candidate, *references], result.table(1).matched, strict=True):
            for word, is_matched in zip(sentence.words, matched, strict=True):
                step.flash("matched" if is_matched else "unmatched", word)
    preset = next(iter(scores.values())).bleu.preset
    head = [
        t("settings.tokenizer"),
        t("brevity-penalty.length"),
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
