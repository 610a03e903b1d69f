"""Corpus scoring beside the fastest peers, in CPU time, warm: python -m benchmarks.scoring [WORD ...]"""

import json
import sys
import time

import bleuscore
import fast_rouge
import fastchrf
from rouge_score_rs.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

import metrics_core as mc
from benchmarks.corpora import large
from metrics_core.support.compiled import compiling
from tests.support import shared_lines

HEADING = "| Work | Peer | Metrics Lab | Ratio | Target | `textbook` takes |\n|---|--:|--:|--:|--:|--:|"
LSUM = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


def race(name, target, peer_name, peer, ours, default=None):
    """Runs them in turn, so that the machine's moods fall on all alike, and keeps each one's best."""
    if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
        return
    jobs = [job for job in (peer, ours, default) if job]
    best, deadline, rounds = [float("inf")] * len(jobs), time.monotonic() + 3, 0
    while rounds < 3 or time.monotonic() < deadline:
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[index] = min(best[index], (time.process_time() - start) * 1000)
        rounds += 1
    slower = f"{best[2] / best[1]:.2f}×" if default else "–"
    times = f"{peer_name} {best[0]:,.1f} ms | {best[1]:,.1f} ms"
    print(f"| {name} | {times} | {best[0] / best[1]:.1f}× | {target} | {slower} |")


def race_on(size, outputs, references, bleu_target):
    nested, nested_outputs = [[text] for text in references], [[text] for text in outputs]
    race(
        f"BLEU, {size}",
        bleu_target,
        "bleuscore",
        lambda: bleuscore.compute(references=nested, predictions=outputs, max_order=4, smooth=False),
        lambda: mc.corpus_bleu(outputs, references, "sacrebleu").score,
        lambda: mc.corpus_bleu(outputs, references).score,
    )
    race(
        f"chrF, {size}",
        "7×",
        "fastchrf",
        lambda: fastchrf.pairwise_chrf(nested_outputs, nested),
        lambda: mc.corpus_chrf(outputs, references, "sacrebleu").score,
        lambda: mc.corpus_chrf(outputs, references).score,
    )
    race(
        f"ROUGE-1/2/L, {size}",
        "1×",
        "rouge-rust",
        lambda: fast_rouge.score_batch_flat(references, outputs),
        lambda: mc.corpus_rouge(outputs, references, preset="rouge-score"),
        lambda: mc.corpus_rouge(outputs, references),
    )


def their_bootstrap(a, b, references):
    for tokenizer in (Tokenizer13a, TokenizerRegexp):
        tokenizer.__call__.cache_clear()
    return PairedTest([("a", a), ("b", b)], {"bleu": BLEU()}, [references], test_type="bs", n_samples=1000)()


def main():
    print(HEADING)
    ted = shared_lines("ted.sys1.detok.eng"), shared_lines("ted.ref.detok.eng")
    race_on("2,445 lines", *ted, "2.5×")
    race_on("70,792 lines", large("candidates"), large("references"), "5×")
    race_on("Korean", shared_lines("wmt25.en-ko.Laniqo.ko"), shared_lines("wmt25.en-ko.Algharb.ko"), "2.5×")
    other = shared_lines("ted.sys2.detok.eng")
    race(
        "Paired bootstrap, 1,000 draws",
        "10×",
        "sacreBLEU",
        lambda: their_bootstrap(ted[0], other, ted[1]),
        lambda: mc.paired_bootstrap(ted[0], other, ted[1], preset="sacrebleu").p_value,
    )
    rows = [json.loads(line) for line in shared_lines("realsumm.jsonl")]
    outputs, references = [row["hyp"] for row in rows], [row["ref"] for row in rows]
    for stem in (False, True):
        race(
            "ROUGE with Lsum, REALSumm" + ", stemmed" * stem,
            "–",
            "rouge-score-rs",
            lambda stem=stem: RougeScorer(LSUM, use_stemmer=stem).score_batch(references, outputs),
            lambda stem=stem: mc.corpus_rouge(outputs, references, LSUM, "rouge-score", stem=stem),
            lambda stem=stem: mc.corpus_rouge(outputs, references, LSUM, stem=stem),
        )


if __name__ == "__main__":
    with compiling():  # As in the server, which has loaded the machine code before its first visitor.
        main()
