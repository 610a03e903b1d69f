"""How long each page takes to open, on its example and on large input: python -m benchmarks.pages [LESSON ...]"""

import asyncio
import sys
import time

from benchmarks.corpora import large
from benchmarks.visitors import sentence, wait_until_idle
from metrics_ui.course import LESSONS
from tests.browser.server import serving
from tests.browser.wire import visiting


def large_inputs():
    """By lesson. The others get two texts of 300 words."""
    outputs, references = ("\n".join(large(side)[:1500]) for side in ("candidates", "references"))
    vectors = "\n".join(f"w{row} " + " ".join(str(row * at % 7) for at in range(1, 9)) for row in range(30))
    return {
        "language-model": {"corpus": references, "order": 3, "method": "kneser-ney"},
        "decoding": {"model": "trigram", "width": 10, "max_length": 40},
        "bpe": {"words": references[:2000], "merges": 30},
        "embeddings": {"table": f"a b c d e f g h\n{vectors}", "a": "w1", "b": "w2"},
        "word2vec": {"corpus": references},
        "rnn": {"sentence": sentence(0, 40), "size": 6},
        "vanishing-gradients": {"length": 200},
        "translation": {"width": 10},
        "corpus": {"source": "paste", "system_a": outputs, "reference_1": references},
        "check": {"candidate": sentence(1, 100), "references": sentence(2, 100), "a.bleu": "0.123", "working": "true"},
        "practice": {"topic": "bleu", "difficulty": "hard", "help": "working"},
        "assignments": {"each": 3, "variants": "true", "students": "\n".join(map(str, range(300)))},
    }


async def opening(address, lesson, query):
    """The best of three, in milliseconds, and the first line of any refusal."""
    waits = []
    for _ in range(3):
        start = time.perf_counter()
        async with visiting(address, lesson, **query) as visitor:
            waits.append(time.perf_counter() - start)
        assert not visitor.errors
    return f"{1000 * min(waits):,.0f}" + "".join(f" (refused: {text[:50]})" for text in visitor.refusals)


def main():
    special, texts = large_inputs(), {"candidate": sentence("a", 300), "references": sentence("b", 300)}
    print("| Page | Example, ms | Large, ms |\n|---|--:|--:|")
    with serving() as (address, server):
        wait_until_idle(server)
        for lesson in sys.argv[1:] or LESSONS:
            waits = (asyncio.run(opening(address, lesson, query)) for query in ({}, special.get(lesson, texts)))
            print(f"| {lesson} | {' | '.join(waits)} |", flush=True)


if __name__ == "__main__":
    main()
