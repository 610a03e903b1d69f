"""Metrics Lab. Start it with `streamlit run app.py` or `metrics-lab`."""

import streamlit as st
from starlette.middleware import Middleware

from metrics_ui.web.frame import layout
from metrics_ui.web.shell import turns
from metrics_ui.web.shell.host_names import ExplainUnknownNames
from metrics_ui.web.shell.scripts import CompressedScripts
from metrics_ui.web.shell.undocumented import reruns, shortcuts
from metrics_ui.web.shell.undocumented.server import stop_address_lookups
from metrics_ui.web.shell.warm_up import lifespan


def main() -> None:
    with turns.in_order_of_arrival():
        layout.draw()


stop_address_lookups()
reruns.run_whole_unless_plain_edit()
shortcuts.take_all()
app = st.App(main, lifespan=lifespan, middleware=[Middleware(ExplainUnknownNames), Middleware(CompressedScripts)])
