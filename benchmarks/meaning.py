"""METEOR beside NLTK, and BERTScore beside bert-score, in CPU time: python -m benchmarks.meaning [METEOR]"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from nltk.translate.meteor_score import meteor_score

import metrics_core as mc
from benchmarks.corpora import large
from metrics_core.downloads import hub
from metrics_core.scoring.meaning_settings import LAYERS, USUAL_ENCODER
from metrics_core.text import stems
from tests.support import shared_lines
from tests.wordnet import lend_wordnet


class NoSynonyms:
    def synsets(self, word):
        return []


def best_times(*jobs, rounds=3):
    """In turn. Both sides keep WordNet loaded; what we remember of words is forgotten each time, as for a new file."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            for remembering in (stems.stem_of, stems.start_of_stem):
                remembering.cache_clear()
            start = time.process_time()
            job()
            best[index] = min(best[index], 1000 * (time.process_time() - start))
    return best


def race_meteor(outputs, references):
    def nltk(**options):
        pairs = zip(outputs, references, strict=True)
        return [meteor_score([reference.split()], output.split(), **options) for output, reference in pairs]

    for name, theirs, ours in (("", {}, {}), (", no synonyms", {"wordnet": NoSynonyms()}, {"wordnet": "off"})):
        peer, own, default = best_times(
            partial(nltk, **theirs),
            partial(mc.corpus_meteor, outputs, references, "nltk", **ours),
            partial(mc.corpus_meteor, outputs, references, wordnet=ours.get("wordnet", "words")),
        )
        times = f"NLTK {peer:,.0f} ms | {own:,.0f} ms | {peer / own:.1f}×"
        print(f"| METEOR, {len(outputs):,} lines{name} | {times} | 3× | {default / own:.1f}× |")


def race_bertscore(outputs, references):
    import bert_score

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
    if sys.argv[1:] != ["METEOR"]:
        race_bertscore(outputs[:40], references[:40])
