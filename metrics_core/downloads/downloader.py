"""One download, run as a program: a thread that waits on a silent network cannot be stopped, and a process can.

Its arguments are a model's name and its files. If it fails, it prints the code of the cause.
"""

import errno
import os
import sys
import threading

import httpx2
from huggingface_hub import constants, errors, snapshot_download

BYTES_AT_ONCE = 2**18
"""The hub's own 10 MB would make a slow line look like a stalled one."""


def cause_of(error: BaseException) -> str:
    match error:
        case errors.GatedRepoError():
            return "model_gated"
        case errors.RepositoryNotFoundError() | errors.HFValidationError():
            return "no_such_model"
        case httpx2.ReadTimeout():
            return "download_stalled"
        case httpx2.RemoteProtocolError() | httpx2.ReadError():
            return "download_cut"
        case OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EACCES | errno.EROFS):
            return "cannot_keep_model"
        case BaseException(__cause__=BaseException() as earlier):
            return cause_of(earlier)
    return "cannot_download"


def end_with_the_caller() -> None:
    """However the caller ends, its end of our input is closed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=end_with_the_caller, daemon=True).start()
    constants.DOWNLOAD_CHUNK_SIZE = BYTES_AT_ONCE
    try:
        snapshot_download(sys.argv[1], allow_patterns=sys.argv[2:])
    except Exception as error:
        print(cause_of(error))
        sys.exit(1)
