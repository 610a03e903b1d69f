"""Pays the one-off costs while the server has nothing else to do."""

import asyncio
import gc
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module

import metrics_core as mc
from metrics_core.support.compiled import compiling
from metrics_ui.web.shell import memory, process, tally, turns
from metrics_ui.web.shell.greeting import greet

DONE = threading.Event()
"""Set once the machine code is there for anyone to use."""

_FOR_A_LULL: list[Callable[[], object]] = [
    lambda: mc.tokenize("warming", tokenizer="13a", stem=True),
    lambda: mc.corpus_rouge(["a b"], ["a c"], ["rouge1", "rougeL", "rougeLsum", "rougeW"]),
    lambda: mc.sentence_rouge("a " * 200, "a " * 200, "rougeS"),
    lambda: mc.sentence_rouge("a b", "a c").lcs().matrix,
    lambda: mc.sentence_rouge("a b", "a c", "rougeW").weighted_lcs(0),
    lambda: mc.sentence_wer("a b", "a c").alignment(),
    lambda: mc.sentence_ter("a b", "b a"),
    lambda: mc.train_word2vec(["a b"], epochs=1),
]
"""No example needs these, and while they run every page is slower."""


def warm_up() -> None:
    with turns.giving_way():
        for module in ("pandas", "metrics_core.text.arrow", "metrics_ui.web.charts.score_charts"):
            import_module(module)
    gc.freeze()  # The libraries' objects live as long as the server, so no collection need look at them again.
    for task in _FOR_A_LULL:
        turns.wait_for_lull()
        with turns.giving_way(), compiling():
            task()
    DONE.set()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    process.set_up()
    if not tally.own_number():
        threading.Thread(target=greet, name="greeting", daemon=True).start()
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
    watching = asyncio.create_task(memory.watch())
    yield
    watching.cancel()
