"""`metrics-lab serve`."""

import ipaddress
import os
import socket

import click

from metrics_ui import hosting
from metrics_ui.paths import SITE

EVERY_ADDRESS = ("0.0.0.0", "::")


def room_address() -> str:
    """This machine's address on the local network, read from its own interfaces."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.startswith(("docker", "br-", "veth", "virbr", "vEthernet", "tun", "utun")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ((address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local)
    ]
    if not found:
        raise click.ClickException("This machine is on no network, so there is no room to share with.")
    return min(found, key=lambda pair: pair[0])[1]  # A real network before a virtual one.


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.option("--host", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--share", is_flag=True, help="Open the app to the local network, and print its address there.")
@click.option("--base-path", help="Serve under this path, behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="Offer this hub model or folder too.")
@click.option("--database", envvar=hosting.DATABASE, metavar="URL", help="Keep classes in this PostgreSQL or file.")
@click.option("--no-teacher-link", is_flag=True, help="Do not print the teacher's link, where the output is logged.")
def serve(
    port: int | None,
    host: str | None,
    share: bool,
    base_path: str | None,
    no_browser: bool,
    models: tuple[str, ...],
    database: str | None,
    no_teacher_link: bool,
) -> None:
    """Run the app."""
    from streamlit.web.cli import main as streamlit

    host = host or (EVERY_ADDRESS[0] if share else "127.0.0.1")
    shown = "localhost" if host in EVERY_ADDRESS else host
    if share:
        shown = os.environ[hosting.ROOM_HOST] = room_address() if host in EVERY_ADDRESS else host
    if database:
        from metrics_classes.database import Database

        Database(database)  # Refuses a wrong address now, and not at the first class.
        os.environ[hosting.DATABASE] = database
    if no_teacher_link:
        os.environ[hosting.NO_TEACHER_LINK] = "1"
    if models:
        os.environ[hosting.MODELS] = ",".join(models)
    options = {"server.address": host, "server.port": port, "server.headless": no_browser or None}
    options |= {"server.baseUrlPath": base_path, "browser.serverAddress": shown}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    streamlit(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")
