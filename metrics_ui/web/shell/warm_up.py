"""Pays the one-off costs while the server waits for its first visitor."""

import asyncio
import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import metrics_core as mc
from metrics_core.support.compiled import compiling
from metrics_ui.web.shell import memory
from metrics_ui.web.shell.greeting import greet

DONE = threading.Event()
"""Set once the machine code is there for anyone to use."""


def warm_up() -> None:
    for module in ("pandas", "metrics_core.text.arrow", "metrics_ui.web.charts.score_charts"):
        import_module(module)
    with compiling():
        mc.corpus_rouge(["a b"], ["a c"], ["rouge1", "rougeL", "rougeLsum", "rougeW"])
        mc.sentence_rouge("a " * 200, "a " * 200, "rougeS")
        mc.train_word2vec(["a b"], epochs=1)
    DONE.set()
    mc.tokenize("warming", tokenizer="13a", stem=True)
    # The libraries' objects live as long as the server, so no collection need look at them again.
    gc.collect()
    gc.freeze()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    threading.Thread(target=greet, name="greeting", daemon=True).start()
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
    watching = asyncio.create_task(memory.watch())
    yield
    watching.cancel()
