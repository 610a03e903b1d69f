"""A throwaway PostgreSQL cluster, which listens only on a socket in its own folder."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support import missing


class Cluster:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder

    def _run(self, program, *arguments):
        user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, user=user, cwd=self.folder)

    def make(self):
        self._run("initdb", "--no-sync", "--auth=trust", "--username=tests", "--encoding=UTF8", "--locale=C")

    def start(self):
        self._run("pg_ctl", "-l", self.folder / "log", "-o", f"-k {self.folder} -c listen_addresses=", "start")

    def stop(self):
        self._run("pg_ctl", "--mode=fast", "stop")

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(host=str(self.folder), user="tests", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://tests@/{name}?host={self.folder}"


@contextmanager
def cluster():
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
    if not programs:
        missing("Debian's postgresql is not installed")
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        running = Cluster(programs, Path(folder))
        running.make()
        running.start()
        try:
            yield running
        finally:
            running.stop()
