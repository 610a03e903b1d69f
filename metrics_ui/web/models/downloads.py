"""Models on their way. Each comes once, however many ask for it, and outside the queue of heavy jobs."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

from metrics_core.downloads import hub
from metrics_core.support.messages import InputError


@dataclass(eq=False)
class Download:
    """It goes on while anyone still wants it."""

    name: str
    files: tuple[str, ...]
    wanted_by: set[object] = field(default_factory=set)
    share: float = 0.0
    error: InputError | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        try:
            hub.download(self.name, self.files, self._report)
        except InputError as error:
            self.error = error
        except CancelledError:
            pass
        finally:
            self.ended.set()

    def _report(self, share: float) -> None:
        self.share = share
        if not self.wanted_by:
            raise CancelledError


_latest: dict[tuple[str, tuple[str, ...]], Download] = {}
_asking = threading.Lock()


def ask(name: str, files: Sequence[str], visitor: object) -> Download:
    key = (name, tuple(files))
    with _asking:
        download = _latest.get(key)
        if download and not download.ended.is_set():
            download.wanted_by.add(visitor)
        else:
            download = _latest[key] = Download(*key, wanted_by={visitor})
            threading.Thread(target=download.run, name="download", daemon=True).start()
        return download
