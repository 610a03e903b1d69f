"""Finding and fetching a model's files. Only weights in safetensors are taken, and none of its code."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from metrics_core.support.messages import InputError
from metrics_core.support.progress import Progress

MODEL_FILES = ("*.json", "*.safetensors", "*.model", "*.txt")
_IN_SUBFOLDERS = ["*/*"]
TIMEOUT_SECONDS = 10


def fetch(name: str, files: Sequence[str] = MODEL_FILES) -> Path:
    """The folder that holds the model, which is downloaded unless it is here already."""
    return local_copy(name, files) or download(name, files)


def local_copy(name: str, files: Sequence[str] = MODEL_FILES) -> Path | None:
    """The folder that holds the model, if it needs no download. Never touches the network."""
    from huggingface_hub import snapshot_download

    if Path(name).is_dir():
        return Path(name)
    try:
        folder = Path(
            str(
                snapshot_download(
                    name, allow_patterns=list(files), ignore_patterns=_IN_SUBFOLDERS, local_files_only=True
                )
            )
        )
    except (OSError, ValueError):
        return None
    return folder if any(folder.glob("*.safetensors")) and (folder / "tokenizer_config.json").exists() else None


def download_size(name: str, files: Sequence[str] = MODEL_FILES) -> int:
    """In bytes, from the hub."""
    from huggingface_hub import HfApi

    try:
        listed = HfApi().model_info(name, files_metadata=True, timeout=TIMEOUT_SECONDS).siblings or []
    except Exception as error:  # The hub's client has many ways to say that it cannot get there.
        raise InputError("cannot_download", name=name) from error
    return sum(
        file.size or 0 for file in listed if "/" not in file.rfilename and any(map(Path(file.rfilename).match, files))
    )


def download(name: str, files: Sequence[str] = MODEL_FILES, progress: Progress | None = None) -> Path:
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    bars: list[Any] = []

    class Silent(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*arguments, **{**options, "disable": False})
            if options.get("unit") == "B":
                bars.append(self)

        def display(self, *arguments: Any, **options: Any) -> None:
            pass

    # The hub reports from its own threads, and the caller's progress must run on the caller's.
    pool = ThreadPoolExecutor(1)
    job = pool.submit(
        snapshot_download, name, allow_patterns=list(files), ignore_patterns=_IN_SUBFOLDERS, tqdm_class=Silent
    )
    pool.shutdown(wait=False)
    while wait([job], 0.2).not_done:
        if progress:
            progress(max((bar.n / bar.total for bar in bars if bar.total), default=0))
    if error := job.exception():
        raise InputError("cannot_download", name=name) from error
    return Path(str(job.result()))
