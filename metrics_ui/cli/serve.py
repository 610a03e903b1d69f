"""`metrics-lab serve`."""

import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import click

from metrics_ui import hosting
from metrics_ui.paths import SITE

EVERY_ADDRESS = ("0.0.0.0", "::")
ANY_IPV4_ADDRESS = [f"*.{last}" for last in range(256)]
"""In Streamlit's patterns. No name ends in a number."""
USUAL_WORKERS, BYTES_FOR_A_WORKER = 4, 3e9
CONTAINERS_MEMORY = Path("/sys/fs/cgroup/memory.max")


def _announce_room() -> str:
    from metrics_ui.cli.addresses import room_addresses

    if not (addresses := room_addresses()):
        raise click.ClickException("This machine is on no network, so there is no room to share with.")
    first, *others = addresses
    if others:
        click.echo(
            f"\n  Sharing at {first} ({addresses[first]}). If the room cannot reach it, start again with one of:"
        )
        for address in others:
            click.echo(f"    --share --host {address}  ({addresses[address]})")
    return first


def _allowed_hosts(names: Sequence[str], host: str, share: bool, base_path: str | None) -> list[str]:
    """A page on another site can point its own name at this machine, so only known names are answered."""
    is_published = base_path or not (share or host in hosting.LOOPBACK)
    if is_published and not names:
        return ["*"]  # Nothing here can know the name by which a server or its proxy is reached.
    own = socket.gethostname()
    return [*names, *hosting.LOOPBACK, *ANY_IPV4_ADDRESS, host, own, f"{own.partition('.')[0]}.local"]


def _names_alone(context: click.Context, option: click.Parameter, names: Sequence[str]) -> list[str]:
    """Each may be given as a whole address, as it is copied from a browser."""
    try:
        return [urlsplit(name if "//" in name else f"//{name}").hostname or name for name in names]
    except ValueError:
        raise click.BadParameter("give a name such as lab.example.edu.") from None


def _usual_workers() -> int:
    """One for each core, as far as the memory allows."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    memory = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        memory = min(memory, int(CONTAINERS_MEMORY.read_text()))
    return max(1, min(USUAL_WORKERS, cores, int(memory // BYTES_FOR_A_WORKER)))


def _share_crowds(arguments: Sequence[str], workers: int) -> None:
    from metrics_ui.web.shell import tally
    from metrics_ui.web.shell.undocumented import server
    from metrics_ui.web.workers.crew import Crew, Worker
    from metrics_ui.web.workers.usher import Usher

    descriptor = tally.create()
    crew = Crew([Worker(number, arguments, descriptor) for number in range(1, workers)])
    server.set_for_uvicorn(http=partial(Usher, crew))


def _run(arguments: Sequence[str], workers: int) -> None:
    from metrics_ui.web.shell.undocumented import server

    if workers > 1 and sys.platform != "win32":  # Windows cannot pass on a connection that is in use.
        _share_crowds(arguments, workers)
    with suppress(click.Abort):  # Ctrl+C is the usual way to stop a server, and no failure.
        server.run_command(*arguments)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next free one.")
@click.option("--host", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--share", is_flag=True, help="Open the app to the local network, and print its address there.")
@click.option(
    "--allow-host", "names", multiple=True, metavar="NAME", callback=_names_alone, help="Answer to this name too."
)
@click.option("--base-path", help="Serve under this path, behind a proxy.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="Offer this hub model or folder too.")
@click.option("--database", envvar=hosting.DATABASE, metavar="URL", help="Keep classes in this PostgreSQL or file.")
@click.option("--no-teacher-link", is_flag=True, help="Do not print the teacher's link, where the output is logged.")
@click.option(
    "--workers",
    type=click.IntRange(1, hosting.MOST_WORKERS),
    metavar="N",
    help=f"The most processes that a crowd is shared among. Default: one for each core, up to {USUAL_WORKERS}.",
)
def serve(
    port: int | None,
    host: str | None,
    share: bool,
    names: Sequence[str],
    base_path: str | None,
    no_browser: bool,
    models: tuple[str, ...],
    database: str | None,
    no_teacher_link: bool,
    workers: int | None,
) -> None:
    """Run the app."""
    host = host or (EVERY_ADDRESS[0] if share else "127.0.0.1")
    shown = "localhost" if host in EVERY_ADDRESS else host
    if share:
        shown = os.environ[hosting.ROOM_HOST] = _announce_room() if host in EVERY_ADDRESS else host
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
    flags += [f"--server.allowedHosts={name}" for name in _allowed_hosts(names, host, share, base_path)]
    _run(["run", str(SITE / "app.py"), *flags], workers or _usual_workers())
