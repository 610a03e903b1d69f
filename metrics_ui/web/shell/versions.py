"""Links of version 1, on the few pages where the same inputs now show something else.

Only there does a link state its version, as `v`. One that comes from outside and states none is of version 1.
"""

from metrics_ui.web.shell import view

KEY = "v"
REWRITTEN_CORPORA = {("royals", "ko"), ("reviews", "ko")}


def is_v1(*keys: str) -> bool:
    """`keys` are those of which a link of version 1 to this page has at least one."""
    current = view.current()
    if current.peek(KEY) is None:
        current.enter(**{KEY: "2" if current.outside_link.isdisjoint(keys) else "1"})
    return current.get(KEY) == "1"


def corpus_meant(name: str, lang: str, *keys: str) -> str:
    return f"{name}-v1" if (name, lang) in REWRITTEN_CORPORA and is_v1(*keys) else name
