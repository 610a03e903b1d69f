"""METEOR beside NLTK, and BERTScore beside bert-score, in CPU time: python -m benchmarks.meaning"""

import tempfile
import time
from pathlib import Path

import bert_score
from nltk.translate.meteor_score import meteor_score

import metrics_core as mc
from benchmarks.corpora import large
from metrics_core.downloads import hub
from metrics_core.scoring.meaning_settings import LAYERS, USUAL_ENCODER
from metrics_core.text import synonyms, tool_tokenizers
from tests.support import shared_lines
from tests.wordnet import lend_wordnet


def best_times(*jobs):
    """In turn, twice. What we remember of words is forgotten each time, as it would be for a new file."""
    best = [float("inf")] * len(jobs)
    for _ in range(2):
        for index, job in enumerate(jobs):
            for remembering in (tool_tokenizers.stem_of, synonyms.wordnet_senses, synonyms.wordnet_synonyms):
                remembering.cache_clear()
            start = time.process_time()
            job()
            best[index] = min(best[index], 1000 * (time.process_time() - start))
    return best


def race_meteor(outputs, references):
    peer, ours, default = best_times(
        lambda: [meteor_score([one.split()], text.split()) for text, one in zip(outputs, references, strict=True)],
        lambda: mc.corpus_meteor(outputs, references, "nltk").score,
        lambda: mc.corpus_meteor(outputs, references).score,
    )
    times = f"NLTK {peer:,.0f} ms | {ours:,.0f} ms | {peer / ours:.1f}×"
    print(f"| METEOR, {len(outputs):,} lines | {times} | 3× | {default / ours:.1f}× |")


def race_bertscore(outputs, references):
    scorer = bert_score.BERTScorer(model_type=str(hub.fetch(USUAL_ENCODER)), num_layers=LAYERS[USUAL_ENCODER])
    peer, ours = best_times(lambda: scorer.score(outputs, references), lambda: mc.corpus_bertscore(outputs, references))
    print(
        f"| BERTScore, {len(outputs)} lines | bert-score {peer:,.0f} ms | {ours:,.0f} ms | {peer / ours:.1f}× | 1× | |"
    )


if __name__ == "__main__":
    outputs, references = shared_lines("ted.sys1.detok.eng"), shared_lines("ted.ref.detok.eng")
    with tempfile.TemporaryDirectory() as folder:
        lend_wordnet(Path(folder))
        for lines in (200, len(outputs)):
            race_meteor(outputs[:lines], references[:lines])
        race_meteor(large("candidates")[:10_000], large("references")[:10_000])
    race_bertscore(outputs[:40], references[:40])
