"""How large a scene may be. Past this nobody would step through it, and the browser would be slow to."""

from metrics_core.support.messages import InputError

MOST = {"tokens": 1_000, "steps": 1_200, "elements": 25_000}
"""The tokens are those of all its texts together."""

MOST_SINGLE_STEPS = 60
"""A list with more rows than this is told several rows to a step."""


class SceneTooLarge(InputError):
    """Whoever catches this shows the result without its steps."""


def make_room(**sizes: int) -> None:
    """A story checks itself. Call this first only where finding out would itself take long."""
    for unit, size in sizes.items():
        if size > MOST[unit]:
            raise SceneTooLarge(f"scene_has_too_many_{unit}", size=size, limit=MOST[unit])
