"""Where campaigns live: one SQLite file, with every step of each one's history."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from threading import RLock
from time import time
from typing import NamedTuple

from platformdirs import user_data_path

from lwf_lab.campaign import saves
from lwf_lab.campaign.model import Campaign
from lwf_lab.errors import LabError
from lwf_lab.files import PathLike

HISTORY = 200
"""Steps that can be undone."""
_LAYOUT_VERSION = 1
_LAYOUT = f"""
CREATE TABLE IF NOT EXISTS campaigns (
    key TEXT PRIMARY KEY, step INTEGER NOT NULL, revision INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0, opened REAL NOT NULL, bookmark TEXT NOT NULL DEFAULT ''
);
CREATE TABLE IF NOT EXISTS steps (
    key TEXT NOT NULL, step INTEGER NOT NULL, name TEXT NOT NULL, label TEXT NOT NULL, save BLOB NOT NULL,
    PRIMARY KEY (key, step)
);
PRAGMA user_version = {_LAYOUT_VERSION};
"""


class Conflict(LabError):
    """Another tab or notebook changed the campaign first."""


class Listing(NamedTuple):
    key: str
    name: str
    opened: datetime
    deleted: bool


class Head(NamedTuple):
    """Where a campaign stands. `revision` rises with every write, so that a stale writer is caught."""

    step: int
    revision: int


def default_home() -> Path:
    return Path(os.environ.get("LWF_LAB_HOME") or user_data_path("lwf-lab", appauthor=False))


class Store:
    """The campaigns in a folder or, with no folder, in memory."""

    def __init__(self, home: PathLike | None) -> None:
        self.path = None if home is None else Path(home) / "campaigns.sqlite"
        self._lock = RLock()
        try:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path or ":memory:", isolation_level=None, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = FULL")
            layout = self._db.execute("PRAGMA user_version").fetchone()[0]
            if layout == 0:
                self._db.executescript(_LAYOUT)
        except (OSError, sqlite3.Error) as error:
            raise LabError(f"Cannot open the campaigns in {self.path}: {error}.") from None
        if layout > _LAYOUT_VERSION:
            raise LabError(f"{self.path} is from a newer LWF Lab. Upgrade, or choose another --home.")

    def close(self) -> None:
        self._db.close()

    def listings(self, deleted: bool = False) -> list[Listing]:
        """The campaigns (or those in the bin), most recently used first."""
        query = "SELECT key, name, opened FROM campaigns JOIN steps USING (key, step) WHERE deleted = ?"
        with self._transaction() as db:
            rows = db.execute(f"{query} ORDER BY opened DESC", (deleted,)).fetchall()
        return [Listing(key, name, datetime.fromtimestamp(opened), deleted) for key, name, opened in rows]

    def create(self, *steps: Campaign) -> tuple[str, Head]:
        """A new campaign with these steps as its history."""
        key, head = token_hex(6), Head(len(steps) - 1, 0)
        with self._transaction(write=True) as db:
            db.execute(
                "INSERT INTO campaigns (key, step, revision, opened) VALUES (?, ?, ?, ?)",
                (key, *head, time()),
            )
            for step, campaign in enumerate(steps):
                _insert(db, key, step, campaign)
        return key, head

    def read(self, key: str) -> tuple[Campaign, Head]:
        query = "SELECT step, revision, save FROM campaigns JOIN steps USING (key, step) WHERE key = ?"
        with self._transaction() as db:
            row = db.execute(query, (key,)).fetchone()
        if row is None:
            raise LabError("That campaign is not in this store.")
        return _unpacked(row[2]), Head(*row[:2])

    def append(self, key: str, head: Head, campaign: Campaign) -> Head:
        """Commit one more step. Steps that were undone are forgotten."""
        with self._transaction(write=True) as db:
            moved = _advance(db, key, head, head.step + 1)
            db.execute(
                "DELETE FROM steps WHERE key = ? AND step NOT BETWEEN ? AND ?",
                (key, moved.step - HISTORY, head.step),
            )
            _insert(db, key, moved.step, campaign)
        return moved

    def go_to(self, key: str, head: Head, step: int) -> tuple[Campaign, Head]:
        """Commit a move back or forward through the history."""
        with self._transaction(write=True) as db:
            moved = _advance(db, key, head, step)
            row = db.execute("SELECT save FROM steps WHERE key = ? AND step = ?", (key, step)).fetchone()
            if row is None:
                raise LabError(f"There is nothing to {'undo' if step < head.step else 'redo'}.")
            return _unpacked(row[0]), moved

    def history(self, key: str) -> dict[int, str]:
        """Each step's label, oldest first."""
        with self._transaction() as db:
            return dict(db.execute("SELECT step, label FROM steps WHERE key = ? ORDER BY step", (key,)))

    def bookmark(self, key: str) -> str:
        with self._transaction() as db:
            return str(db.execute("SELECT bookmark FROM campaigns WHERE key = ?", (key,)).fetchone()[0])

    def set_bookmark(self, key: str, bookmark: str) -> None:
        """Remember what the GM was looking at, and that this is the campaign to come back to."""
        with self._transaction(write=True) as db:
            db.execute("UPDATE campaigns SET bookmark = ?, opened = ? WHERE key = ?", (bookmark, time(), key))

    def set_deleted(self, key: str, deleted: bool) -> None:
        """Put a campaign in the bin, or take it out again. Nothing is erased."""
        with self._transaction(write=True) as db:
            db.execute("UPDATE campaigns SET deleted = ? WHERE key = ?", (deleted, key))

    @contextmanager
    def _transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._db
            except sqlite3.Error as error:
                failed = "This change was not saved" if write else "The campaigns cannot be read"
                raise LabError(f"{failed}: {error}. The last saved state is kept.") from None


def _advance(db: sqlite3.Connection, key: str, head: Head, step: int) -> Head:
    update = "UPDATE campaigns SET step = ?, revision = revision + 1, opened = ?, deleted = 0"
    if not db.execute(
        f"{update} WHERE key = ? AND revision = ?", (step, time(), key, head.revision)
    ).rowcount:
        raise Conflict(
            "Another tab or notebook changed this campaign first, so your change was not made. "
            "You now have its latest state: make the change again."
        )
    return Head(step, head.revision + 1)


def _insert(db: sqlite3.Connection, key: str, step: int, campaign: Campaign) -> None:
    save = saves.to_bytes(campaign, indent=None)
    saves.from_bytes(save, "This change was not made")  # never commit what could not be opened again
    packed = zlib.compress(save, 1)
    db.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (key, step, campaign.name, campaign.last_change, packed)
    )


def _unpacked(packed: bytes) -> Campaign:
    try:
        campaign: Campaign = saves.from_bytes(zlib.decompress(packed), "The stored campaign")
    except zlib.error as error:
        raise LabError(f"The stored campaign is damaged ({error}).") from None
    return campaign
