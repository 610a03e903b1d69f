"""The server's memory while ten visitors each score a file of 50 MB, and after: python -m benchmarks.uploads"""

import asyncio
import os
import time
import uuid
from contextlib import AsyncExitStack
from urllib.request import Request, urlopen

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.corpora import large
from benchmarks.visitors import megabytes, wait_until_idle
from tests.browser.server import serving
from tests.browser.wire import visiting

VISITORS, MEGABYTES = 10, 50


def table():
    """Two real sentences to a cell, repeated until the file is large enough."""
    sides = [[" ".join(line.replace('"', "").split()) for line in large(side)] for side in ("candidates", "references")]
    rows = "".join(f"{a} {a}\t{b} {b}\n" for a, b in zip(*sides, strict=True)).encode()
    return b"hyp\tref\n" + (rows * 9)[: MEGABYTES * 2**20].rpartition(b"\n")[0]


async def upload(address, visitor, name, data):
    file_id, start = uuid.uuid4().hex, f'--cut\r\nContent-Disposition: form-data; name="f"; filename="{name}"\r\n\r\n'
    body, kind = start.encode() + data + b"\r\n--cut--\r\n", {"Content-Type": "multipart/form-data; boundary=cut"}
    urlopen(Request(f"{address}/_stcore/upload_file/{visitor.session}/{file_id}", body, kind, method="PUT")).close()
    box = WidgetState(id=visitor.uploaders[0])
    box.file_uploader_state_value.uploaded_file_info.add(file_id=file_id, name=name, size=len(data))
    return await visitor.rerun(widgets=[box])


async def crowd(address, server, data):
    async with AsyncExitStack() as present:
        for number in range(1, VISITORS + 1):
            visitor = await present.enter_async_context(visiting(address, "corpus", source="upload"))
            seconds = await upload(address, visitor, "table.tsv", data)
            print(f"Visitor {number}: {seconds:.1f} s, {megabytes(server):,} MB", *visitor.refusals, flush=True)


def main():
    # These visitors keep no cookies.
    with serving(env=os.environ | {"STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false"}) as (address, server):
        wait_until_idle(server)
        print(f"At rest: {megabytes(server):,} MB")
        asyncio.run(crowd(address, server, table()))
        time.sleep(140)  # Streamlit waits two minutes for a visitor to come back.
        print(f"After all have left: {megabytes(server):,} MB")


if __name__ == "__main__":
    main()
