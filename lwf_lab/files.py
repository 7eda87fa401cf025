"""Reading and writing files, for every format alike."""

import os
import re
import shutil
import tomllib
from collections.abc import Mapping
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from charset_normalizer import from_bytes
from pydantic_core import from_json

from lwf_lab.errors import LabError

MAX_FILE_BYTES = 32_000_000
DATA = Path(str(files("lwf_lab.data")))

PathLike = str | os.PathLike[str]


class File(NamedTuple):
    """A file's name and bytes, whether from a disk or an upload."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    def text(self) -> str:
        match = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise LabError(f"{self.name} is not a text file. Save it as UTF-8.")
        return str(match)

    def json(self) -> Any:
        text = self.text().lstrip("\ufeff")
        try:
            return from_json(text, allow_inf_nan=False)
        except ValueError as error:
            raise LabError(f"{self.name} is cut off, or is not valid JSON: {error}.") from None

    def toml(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text())
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise LabError(f"{self.name} is not valid TOML: {error}.") from None


def read(source: PathLike | File) -> File:
    """The file at a path, or an upload, refused if it is over the size limit."""
    if not isinstance(source, File):
        try:
            with Path(source).open("rb") as stream:
                source = File(Path(source).name, stream.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise LabError(f"Cannot read {source!s}: {error.strerror}.") from None
    if len(source.data) > MAX_FILE_BYTES:
        raise LabError(f"{source.name} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    return source


def write(path: PathLike, data: bytes) -> Path:
    """Write a whole file or nothing: an older file at `path` survives any failure."""
    target = Path(path)
    draft = target.parent / f".{uuid4().hex}.part"
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise LabError(f"Cannot write {target}: {error.strerror}.") from None
    return target


def write_folder(path: PathLike, contents: Mapping[str, bytes]) -> Path:
    """Write files by relative name into a folder, all or none. Other files there are left alone."""
    folder = Path(path)
    draft = folder / f".{uuid4().hex}.part"
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            draft.mkdir()
            undo.callback(shutil.rmtree, draft, ignore_errors=True)
            for number, data in enumerate(contents.values()):
                (draft / f"{number}.new").write_bytes(data)
            for number, name in enumerate(contents):
                target = folder / name
                _make_folder(target.parent, undo)
                if target.is_file():
                    undo.callback(target.replace(draft / f"{number}.old").replace, target)
                undo.callback((draft / f"{number}.new").replace(target).unlink)
            undo.pop_all()
    except OSError as error:
        raise LabError(f"Cannot write the folder {folder}: {error.strerror}.") from None
    shutil.rmtree(draft, ignore_errors=True)
    return folder


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir()
            undo.callback(each.rmdir)


def slug(name: str) -> str:
    """A name as a file name that is safe on every system."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:60] or "untitled"
