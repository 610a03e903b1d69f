"""Reading a model's weights without transformers' progress bar, which would land in a server's log."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_hooking = threading.Lock()


@contextmanager
def without_progress_bar() -> Iterator[None]:
    """Only within the block: a program that imports us keeps its own bars."""
    from transformers.utils.logging import set_tqdm_hook

    with _hooking:
        usual = set_tqdm_hook(lambda bar, arguments, options: bar(*arguments, **options | {"disable": True}))
        try:
            yield
        finally:
            set_tqdm_hook(usual)
