"""A view as a query string, and back. Stored links must keep opening: see docs/architecture.md."""

import base64
import json
import zlib
from collections.abc import Mapping
from urllib.parse import urlencode

from metrics_core.support.messages import InputError

PACKED = "z"
MOST_READABLE = 2_000
"""A longer query is packed, since mail programs and proxies cut long addresses."""
MOST_PACKED = 30_000
MOST_UNPACKED = 1_000_000


def to_query(view: Mapping[str, str]) -> dict[str, str] | None:
    """None if the view is too large for any link."""
    if len(urlencode(view, errors="replace")) <= MOST_READABLE:
        return dict(view)
    data = json.dumps(view, ensure_ascii=False).encode(errors="replace")
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=") if len(data) < MOST_UNPACKED else ""
    return {PACKED: packed} if 0 < len(packed) <= MOST_PACKED else None


def from_query(query: Mapping[str, str]) -> dict[str, str]:
    view = dict(query)
    if PACKED not in view:
        return view
    try:
        data = base64.urlsafe_b64decode(view.pop(PACKED) + "==")
        inflater = zlib.decompressobj()
        unpacked = json.loads(inflater.decompress(data, MOST_UNPACKED))
        if inflater.eof and isinstance(unpacked, dict):
            "".join(unpacked.values()).encode()  # Fails unless every value is sound text.
            return {**unpacked, **view}
    except (ValueError, TypeError, RecursionError, zlib.error):
        pass
    raise InputError("damaged_link")
