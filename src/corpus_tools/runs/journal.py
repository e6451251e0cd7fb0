"""The results of an unfinished run, kept on disk so that it can resume."""

import json
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Self

FORMAT_VERSION = 1


class JournalError(ValueError):
    """A journal that this run must not add to. The message gives the cause and the way out."""


class Journal:
    """JSON values by key, each stored whole or not at all, under one set of `settings`.

    As a context manager, it deletes itself when the run ends well, or ends with nothing stored.
    """

    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        self.path = path
        path.touch()
        self._database = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._open(json.dumps(settings, default=str))
        except BaseException:
            self._database.close()
            raise

    def __len__(self) -> int:
        return self._execute("SELECT count(*) FROM results")[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        is_needed = error is not None and len(self) > 0
        self._database.close()
        if not is_needed:
            self.path.unlink(missing_ok=True)

    def get(self, key: str) -> Any:
        """Return the value stored under `key`, or None."""
        row = self._execute("SELECT value FROM results WHERE key = ?", key)
        return row and json.loads(row[0])

    def put(self, key: str, value: Any) -> None:
        self._execute("INSERT OR IGNORE INTO results VALUES (?, ?)", key, json.dumps(value))

    def _open(self, settings: str) -> None:
        # The lock is held until closing, which keeps a second run out.
        self._execute("PRAGMA locking_mode = EXCLUSIVE")
        self._execute("PRAGMA journal_mode = WAL")
        self._execute("PRAGMA synchronous = NORMAL")
        self._execute("BEGIN EXCLUSIVE")
        version = self._execute("PRAGMA user_version")[0]
        if version == 0:
            self._execute("CREATE TABLE results (key TEXT PRIMARY KEY, value TEXT)")
            self._execute("CREATE TABLE run (settings TEXT)")
            self._execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        elif version != FORMAT_VERSION:
            raise JournalError(f"{self.path} was written by a newer release. Upgrade to resume it.")
        if len(self):
            stored = self._execute("SELECT settings FROM run")[0]
            self._refuse_changes(json.loads(stored), json.loads(settings))
        self._execute("REPLACE INTO run (rowid, settings) VALUES (1, ?)", settings)
        self._execute("COMMIT")

    def _refuse_changes(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        changes = [
            f"{name} was {before.get(name)}, now {now.get(name)}"
            for name in before | now
            if before.get(name) != now.get(name)
        ]
        if changes:
            raise JournalError(
                f"{self.path} holds an unfinished run with other options ({'; '.join(changes)}). "
                "Repeat its options to resume, or delete that file to start again."
            )

    def _execute(self, statement: str, *parameters: str) -> Any:
        try:
            return self._database.execute(statement, parameters).fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise JournalError(f"another run is using {self.path}. Wait for it.") from error
            raise OSError(f"{self.path}: {error}") from error
