"""The mathematics of Metrics Lab. The candidate comes first, references second, and scores are on 0–1.

Start in `metrics`, and go on to `language_models`, `embeddings`, `recurrent` and `attending`. `text` cuts and counts
words for them. `scoring` runs the metrics over strings, `tools` has files and homework, `downloads` fetches models,
and `support` is plumbing.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so the command starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
