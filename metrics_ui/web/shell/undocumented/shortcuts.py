"""Cheaper ways to do what Streamlit does in every run. Without these the app is the same, but slower."""

from functools import cache
from typing import Any

import pydantic_core
from streamlit.components.v2.bidi_component import main as components
from streamlit.components.v2.presentation import make_bidi_component_presenter
from streamlit.runtime import app_session
from uvicorn.protocols.websockets import websockets_sansio_impl
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

_populate_theme = app_session._populate_theme_msg


@cache
def _theme(kind: Any, section: str) -> Any:
    _populate_theme(message := kind(), section)
    return message


def _copy_theme(message: Any, section: str = "theme") -> None:
    """The options do not change while the server runs."""
    if (theme := _theme(message.__class__, section)).ByteSize():
        message.MergeFrom(theme)


def _encode(data: object, component: Any) -> None:
    component.json = pydantic_core.to_json(data)


def _no_identity(*_: object, **__: object) -> dict[str, object]:
    """Streamlit would encode the data a second time, for an identity that a component with a key does not use."""
    return {}


def _presenter(triggers_id: str, *more: Any) -> Any:
    """Streamlit's own adds a component's triggers to its state, and makes a class each time, though there are none."""
    present = make_bidi_component_presenter(triggers_id, *more)
    return lambda value, state: present(value, state) if state._new_widget_state.get(triggers_id) else value


def _compression(**_: object) -> ServerPerMessageDeflateFactory:
    """Little more than half the time of uvicorn's settings, for a twentieth more bytes."""
    return ServerPerMessageDeflateFactory(client_max_window_bits=12, compress_settings={"level": 1, "memLevel": 7})


def take_all() -> None:
    for owner, name, shortcut in (
        (app_session, "_populate_theme_msg", _copy_theme),
        (components, "serialize_mixed_data", _encode),
        (components, "make_bidi_component_presenter", _presenter),
        (components.BidiComponentMixin, "_build_bidi_identity_kwargs", _no_identity),
        (websockets_sansio_impl, "ServerPerMessageDeflateFactory", _compression),
    ):
        assert hasattr(owner, name)
        setattr(owner, name, shortcut)
