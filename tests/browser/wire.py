"""A visitor that speaks Streamlit's WebSocket protocol, as a browser does, to a server on loopback."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import websockets
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class Visitor:
    def __init__(self, socket, lesson, query):
        self.socket, self.lesson, self.query = socket, lesson, urlencode(query)
        self.fields, self.buttons, self.refusals, self.errors = [], {}, [], 0
        self.components, self.session, self.uploaders, self.cached = {}, "", [], {}
        self.page, self.fragments, self.ran_alone, self.last_run = "", {}, False, []

    def data_of(self, component):
        return json.loads(self.components[component].json)[0]

    async def rerun(self, text=None, click=None, stores=None, states=None, widgets=()):
        """Types into the first text field, or clicks a button. Returns the seconds until the page is complete."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string = "" if self.lesson == "home" else self.lesson, self.query
        state.widget_states.widgets.extend(widgets)
        state.cached_message_hashes.extend(self.cached)
        if text is not None:
            state.widget_states.widgets.add(id=self.fields[0], string_value=text)
            state.page_script_hash, state.fragment_id = self.page, self.fragments[self.fields[0]]
        if click is not None:
            state.widget_states.widgets.add(id=self.buttons[click], trigger_value=True)
        if stores is not None:
            keeper, report = self.components["keeper"].id, json.dumps([{"event": "stores", "value": stores}])
            state.widget_states.widgets.add(id=keeper, json_value="{}")
            state.widget_states.widgets.add(id=_make_trigger_id(keeper, "events"), json_trigger_value=report)
        for component, value in (states or {}).items():
            state.widget_states.widgets.add(id=self.components[component].id, json_value=json.dumps(value))
        start, self.fields, earlier, self.cached = time.perf_counter(), [], self.cached, {}
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            place = message.metadata.delta_path
            message = earlier[message.ref_hash] if message.ref_hash else message
            self.last_run.append((place, message))
            if message.metadata.cacheable:
                self.cached[message.hash] = message
            kind, element = message.WhichOneof("type"), message.delta.new_element
            if kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self.ran_alone = message.script_finished == ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
                return time.perf_counter() - start
            if kind == "new_session":
                self.session, self.last_run = message.new_session.initialize.session_id, []
            if kind == "navigation":
                self.page = message.navigation.page_script_hash
            if kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            match element.WhichOneof("type"):
                case "text_area" | "text_input" as widget:
                    self.fields.append(getattr(element, widget).id)
                    self.fragments[self.fields[-1]] = message.delta.fragment_id
                case "bidi_component":
                    self.components[element.bidi_component.component_name] = element.bidi_component
                case "file_uploader":
                    self.uploaders.append(element.file_uploader.id)
                case "button":
                    self.buttons[element.button.label] = element.button.id
                case "alert" if element.alert.format == element.alert.ERROR:
                    self.refusals.append(element.alert.body)
                case "exception":
                    self.errors += 1


@asynccontextmanager
async def visiting(address, lesson, in_tab=None, /, **query):
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with websockets.connect(url, max_size=None, ping_interval=None, open_timeout=120) as socket:
        visitor = Visitor(socket, lesson, query)
        await visitor.rerun()
        if "keeper" in visitor.components:  # The app's first run asks what the browser has kept.
            await visitor.rerun(stores={"sessionStorage": in_tab or {}, "localStorage": {}})
        yield visitor


def run_apart(coroutine):
    """Playwright has the event loop of the tests' own thread."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, coroutine).result()
