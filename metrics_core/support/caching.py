"""`functools.cached_property`, as it is from Python 3.12.

In 3.11 all instances share one lock, so that one visitor's long computation would hold up every other's short one.
"""

import functools
from contextlib import nullcontext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property  # noqa: TID251
else:

    class cached_property(functools.cached_property):  # noqa: TID251
        def __init__(self, function: object) -> None:
            super().__init__(function)
            self.lock = nullcontext()
