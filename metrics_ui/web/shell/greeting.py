"""As the server starts, it prints the teacher's link and opens it."""

import os
import webbrowser

import click
import streamlit as st

from metrics_core.support.messages import InputError
from metrics_ui import hosting
from metrics_ui.classes.key_links import link_for
from metrics_ui.web.shell.undocumented.server import printed_address


def greet() -> None:
    # Here, and not at the top, so that the server need not wait for the database's libraries.
    from metrics_classes.school import teachers_key
    from metrics_ui.classes.store import database

    first_page = site = printed_address()
    if not os.environ.get(hosting.NO_TEACHER_LINK):
        try:
            link = link_for(site, "teacher", teachers_key(database()))
        except InputError:
            click.echo("  There is no teacher's link, because the classes' database cannot be opened.\n", err=True)
        else:
            click.echo(f"  The teacher's link opens every class. Keep it to yourself:\n  {link}\n")
            # Someone with no class may have come to study, and Classes is still open to them from the menu.
            first_page = link if database().exists else link.replace("/classes#", "/#")
    if not st.get_option("server.headless"):
        webbrowser.open(first_page)
