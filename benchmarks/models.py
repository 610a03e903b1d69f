"""Language models beside nltk.lm and transformers: python -m benchmarks.models"""

import time
import tracemalloc

from nltk import lm
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

import metrics_core as mc
from benchmarks.corpora import large, reshuffled
from metrics_core.support.compiled import compiling
from metrics_core.tools.pretrained import transformer
from tests.support import fetched


def timed(work, runs=1):
    best = float("inf")
    for _ in range(runs):
        start = time.process_time()
        result = work()
        best = min(best, time.process_time() - start)
    return best, result


def report(name, theirs, ours):
    print(f"| {name} | {theirs:.2f} s | {ours:.3f} s | {theirs / ours:.1f}× |")


def ngram_models():
    lines, test = [line for line in large("references") if line.strip()], large("candidates")[:3000]
    print(f"{sum(len(line.split()) for line in lines):,} words")
    theirs = lm.Laplace(3)
    slow, _ = timed(lambda: theirs.fit(*padded_everygram_pipeline(3, [line.split() for line in lines])))
    quick, ours = timed(lambda: mc.NgramModel(lines, 3, "add-k", "nltk"), 5)
    report("Trigram fit", slow, quick)
    slow, _ = timed(
        lambda: theirs.perplexity([gram for line in test for gram in ngrams(pad_both_ends(line.split(), 3), 3)])
    )
    report("Perplexity", slow, timed(lambda: ours.perplexity(test), 3)[0])
    for times in (1, 4):
        corpus = reshuffled(lines, times)
        tracemalloc.start()
        mc.NgramModel(corpus, 3)
        print(f"peak memory at {times}× the size: {tracemalloc.get_traced_memory()[1] / 2**20:,.0f} MB")
        tracemalloc.stop()


def searches():
    source = "The last ferry leaves the island at six, and the harbour is quiet at night."
    for name in ("distilbert/distilgpt2", "google-t5/t5-small"):
        weights = transformer.load(fetched(name))
        inputs = weights.tokenizer(
            "translate English to German: " * weights.is_translator + source, return_tensors="pt"
        )
        theirs, _ = timed(
            lambda w=weights, x=inputs: w.network.generate(**x, num_beams=4, max_new_tokens=15, do_sample=False), 3
        )
        ours, _ = timed(
            lambda w=weights: mc.beam_search(transformer.TransformerModel(w, source), 4, 15, shrink=False), 3
        )
        report(f"Beam of 4, {name}", theirs, ours)


if __name__ == "__main__":
    with compiling():
        ngram_models()
    if transformer.has_transformers():
        searches()
