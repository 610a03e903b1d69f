"""One SQLite file, or PostgreSQL. Nothing is made on disk until there is a class to put in it."""

import logging
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from metrics_classes import tables
from metrics_classes.keys import Refused, new_key
from metrics_core.support.messages import InputError

SECONDS_OF_WAITING = 10
_SQLITE_SETTINGS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_DISK_FULL = "53100"
"""PostgreSQL's code for it."""


class StorageError(InputError):
    """The database could not be read or written. Trying again is safe."""


def usual_address() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("metrics-lab", appauthor=False) / "classes.sqlite")


def _url(address: str) -> URL:
    if "://" not in address:
        return URL.create("sqlite", database=str(Path(address).expanduser()))
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise InputError("bad_database") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or not url.database:
        raise InputError("bad_database")
    return url


class Database:
    def __init__(self, address: str, first_key: str | None = None) -> None:
        """The address is a URL, or the path of a SQLite file."""
        url = _url(address)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self.first_key = first_key or new_key()
        """Becomes the teacher's if this process is the one to make the tables."""
        self._is_ready, self._preparing = False, threading.Lock()
        try:
            self.engine = create_engine(
                url,
                hide_parameters=True,  # Or an error would put keys and answers in the log.
                pool_pre_ping=not self.file,
                pool_timeout=SECONDS_OF_WAITING,
                connect_args={"timeout" if self.file else "connect_timeout": SECONDS_OF_WAITING},
            )
        except ImportError:
            raise InputError("no_postgresql") from None
        if self.file:
            event.listen(self.engine, "connect", _set_up_sqlite)

    @property
    def exists(self) -> bool:
        return not self.file or self.file.exists()

    @contextmanager
    def transaction(self, *, creating: bool = False) -> Iterator[Connection]:
        """When the block ends without an error, what it wrote is on disk."""
        try:
            if not self._is_ready:
                if not (creating or self.exists):
                    raise Refused
                self._prepare()
            with self.engine.begin() as connection:
                yield connection
        except exc.IntegrityError:
            raise InputError("changed_meanwhile") from None
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            raise _failure(error) from None

    def _prepare(self) -> None:
        from alembic import command, config, util

        with self._preparing:
            if self._is_ready:
                return
            if self.file:
                self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
                # SQLite does not wait for another process that is switching the new file to its log.
                with FileLock(f"{self.file}.lock", SECONDS_OF_WAITING):
                    self.engine.connect().close()
            with self.engine.begin() as connection:
                # Replicas may start together.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "SELECT pg_advisory_xact_lock(1)")
                settings = config.Config(attributes={"connection": connection})
                settings.set_main_option("script_location", "metrics_classes:migrations")
                try:
                    command.upgrade(settings, "head")
                except util.CommandError:
                    raise StorageError("newer_database") from None
                put(connection, tables.school, [{"id": 1, "key": self.first_key}], replace=False)
            self._is_ready = True

    def scrub(self) -> None:
        """After a deletion: SQLite's log would keep the old pages until they were next written over."""
        if self.file:
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for setting in _SQLITE_SETTINGS:
        connection.execute(f"PRAGMA {setting}")


def _failure(error: Exception) -> StorageError:
    cause = getattr(error, "orig", error)
    logging.getLogger(__name__).error("The classes' database failed: %s", str(cause).partition("\n")[0])
    is_full = (
        getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _DISK_FULL
    )
    return StorageError("storage_full" if is_full else "storage_unavailable")


def put(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]], *, replace: bool = True) -> None:
    """Inserts the rows. Where one's primary key is taken, it replaces the row that is there, or is dropped."""
    if not rows:
        return
    insert = sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
    rest = {column.name: insert.excluded[column.name] for column in table.columns if not column.primary_key}
    if replace:
        connection.execute(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest), rows)
    else:
        connection.execute(insert.on_conflict_do_nothing(), rows)
