"""Finding and fetching a model's files. Its weights and its tokenizer are taken, and none of its code."""

import os
import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress

MODEL_FILES = ("*.json", "*.safetensors", "*.model", "*.spm", "*.txt")
OLDER_WEIGHTS = "pytorch_model.bin"
"""All that most Marian translators have. It is taken only where there are no safetensors."""
SECONDS_OF_SILENCE = 30.0
SECONDS_BETWEEN_LOOKS = 0.2


def fetch(name: str, files: Sequence[str] = MODEL_FILES) -> Path:
    """The folder that holds the model, which is downloaded unless it is here already."""
    return local_copy(name, files) or download(name, files)


def local_copy(name: str, files: Sequence[str] = MODEL_FILES) -> Path | None:
    """The folder that holds the whole model, if it needs no download. Never touches the network."""
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    try:
        found = snapshot_download(name, allow_patterns=list(files), ignore_patterns="*/*", local_files_only=True)
    except (OSError, ValueError):
        return None
    folder = Path(str(found))
    return folder if _is_language_model([path.name for path in folder.iterdir()]) else None


def download(name: str, files: Sequence[str] = MODEL_FILES, progress: Progress | None = None) -> Path:
    """To cancel it, let `progress` raise."""
    from huggingface_hub import constants

    sizes = _listing(name, files)
    store = Path(constants.HF_HUB_CACHE, f"models/{name}".replace("/", "--"))

    def report() -> None:
        if progress:
            progress(min(_bytes_in(store) / (sum(sizes.values()) or 1), 1.0))

    with _alone_in(store, name, report):
        return _download(name, files, list(sizes), store, report)


@contextmanager
def _alone_in(store: Path, name: str, report: Callable[[], None]) -> Iterator[None]:
    """Another process may be fetching the same model, and one that gives up deletes the unfinished files."""
    from filelock import FileLock, Timeout

    lock = FileLock(store.parent / ".locks" / f"{store.name}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(SECONDS_BETWEEN_LOOKS)
        except Timeout:
            report()
        except OSError:
            raise InputError("cannot_keep_model", name=name) from None
    try:
        yield
    finally:
        lock.release()


def _download(name: str, files: Sequence[str], listed: Sequence[str], store: Path, report: Callable[[], None]) -> Path:
    from huggingface_hub import constants

    program = [sys.executable, "-P", str(Path(__file__).with_name("downloader.py")), name, *listed]
    # Without Xet, a file grows as its bytes arrive, which is how a download is seen to be alive.
    settings = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_CACHE": constants.HF_HUB_CACHE, "HF_HUB_DISABLE_XET": "1"}
    process = Popen(program, env=os.environ | settings, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    try:
        _follow(process, store, report)
    except TimeoutError:
        raise InputError("download_stalled", name=name) from None
    finally:
        process.kill()
        cause = process.communicate()[0].strip()
        for part in store.glob("blobs/*.incomplete"):  # The hub never takes one up again.
            with suppress(OSError):
                part.unlink()
    if folder := local_copy(name, files):
        return folder
    raise InputError(cause or "cannot_download", name=name)


def name_of(folder: Path) -> str:
    """
    >>> name_of(Path("cache/models--google-t5--t5-small/snapshots/df1b")), name_of(Path("models/mine"))
    ('google-t5/t5-small', 'mine')
    """
    if folder.parent.name == "snapshots":
        return folder.parent.parent.name.removeprefix("models--").replace("--", "/")
    return folder.name


def _listing(name: str, files: Sequence[str]) -> dict[str, int]:
    """The files to take, each with its size in bytes."""
    from huggingface_hub import HfApi

    from metrics_core.downloads.downloader import cause_of

    try:
        listed = HfApi().model_info(name, files_metadata=True, timeout=SECONDS_OF_SILENCE).siblings or []
    except Exception as error:  # The hub's client has many ways to say that it cannot get there.
        raise InputError(cause_of(error), name=name) from error
    sizes = {file.rfilename: file.size or 0 for file in listed if "/" not in file.rfilename}
    patterns = files if _has_safetensors(sizes) else [*files, OLDER_WEIGHTS]
    wanted = {file: size for file, size in sizes.items() if any(fnmatch(file, pattern) for pattern in patterns)}
    if not _is_language_model(wanted):
        raise InputError("no_model_files", name=name)
    return wanted


def _has_safetensors(files: Collection[str]) -> bool:
    return any(file.endswith(".safetensors") for file in files)


def _is_language_model(files: Collection[str]) -> bool:
    has_tokenizer = any(file.startswith(("tokenizer", "vocab", "spiece")) for file in files)
    return has_tokenizer and (_has_safetensors(files) or OLDER_WEIGHTS in files)


def _follow(process: Popen[str], store: Path, report: Callable[[], None]) -> None:
    """Reports until the process ends, or until nothing has arrived for too long."""
    arrived, last_heard = 0, time.monotonic()
    while process.poll() is None:
        if (now := _bytes_in(store)) != arrived:
            arrived, last_heard = now, time.monotonic()
        if time.monotonic() - last_heard > SECONDS_OF_SILENCE:
            raise TimeoutError
        report()
        time.sleep(SECONDS_BETWEEN_LOOKS)


def _bytes_in(store: Path) -> int:
    total = 0
    for blob in store.glob("blobs/*"):
        with suppress(FileNotFoundError):  # A finished file changes its name.
            total += blob.stat().st_size
    return total
