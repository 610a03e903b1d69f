"""What the lessons on attention cost the server: python -m benchmarks.attention"""

import asyncio
import time

from playwright.sync_api import sync_playwright

from benchmarks.lessons import cpu_per_edit, step_time
from metrics_core.attending.comparison import EPOCHS, bleu_by_length, train_both
from metrics_ui import shipped
from metrics_ui.web.models.compared_translators import MOST_EPOCHS
from tests.browser.server import serving
from tests.browser.visitor import launch

LONGEST = [korean for korean, _ in shipped.pairs("held-out", "errands")[-30:]]
TEN_KEYS = {"keys": "; ".join(f"1 2 3 4 5 6 7 {at}" for at in range(10)), "values": ""}
EDITS = {
    "Three keys": ("attention", {}, lambda edit: f"{edit / 10} 1"),
    "Ten keys of eight numbers": ("attention", TEN_KEYS | {"queries": "1 " * 8}, lambda edit: f"{edit / 10} " * 8),
    "Twelve words translated": ("attention", {"subject": "translator"}, lambda edit: LONGEST[edit % 30]),
    "Self-attention, 4 words": ("self-attention", {}, lambda edit: f"today the dog word{edit}"),
    "Self-attention, 10 words": ("self-attention", {}, lambda edit: "today the dog " * 3 + f"word{edit}"),
}


def main():
    for epochs in (EPOCHS, MOST_EPOCHS):
        start = time.process_time()
        for network in train_both(shipped.pairs("training", "errands"), epochs=epochs).values():
            bleu_by_length(network, shipped.pairs("held-out", "errands"))
        print(f"Retraining and scoring both translators, {epochs} epochs: {time.process_time() - start:.1f} s")
    with serving() as server:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            steps = [step_time(browser, server[0], lesson, **query) for lesson, query, _ in EDITS.values()]
        for (name, (lesson, query, typed)), step in zip(EDITS.items(), steps, strict=True):
            cpu = asyncio.run(cpu_per_edit(*server, lesson, typed, **query))
            print(f"{name}: {cpu:.0f} ms of CPU an edit, {step:.1f} ms a step")


if __name__ == "__main__":
    main()
