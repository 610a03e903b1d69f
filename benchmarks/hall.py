"""A hall of students at /homework, each a visitor with their own key."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from uuid import uuid4

from tests.browser.wire import visiting


@asynccontextmanager
async def seated(addresses, keys):
    """The students take the servers in turn."""
    async with AsyncExitStack() as hall:
        yield [
            await hall.enter_async_context(visiting(addresses[at % len(addresses)], "homework", {"key/student": key}))
            for at, key in enumerate(keys)
        ]


def receipt_on(student):
    found = re.search(r"Receipt (\w{4}-\w{4})", " ".join(student.data_of("form")["said"].values()))
    return found and found[1]


async def hand_in(student, answers, after=0):
    """Presses the button of a quiz that has not been edited. Returns the receipt that came, and the seconds it took."""
    await asyncio.sleep(after)
    form, turn = student.data_of("form"), "1.-1.0"
    texts = {f"{turn}/{number}/{step}": text for (number, step), text in answers.items()}
    report = {"id": uuid4().hex, "owner": form["owner"], "html_name": form["htmlName"], "action": turn, "texts": texts}
    seconds = await student.rerun(states={"form": {"report": report}})
    return receipt_on(student), seconds
