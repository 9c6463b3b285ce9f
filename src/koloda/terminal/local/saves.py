"""Saved games on disk. Nothing is ever written over unless it is ours, or we are told to."""

import os
import tempfile
import time
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path

from koloda.drafts import draft_of
from koloda.errors import KolodaError
from koloda.terminal.data_folder import data_folder

NOTE = "terminal"  # the table in a record's notes
_LOOKED_AT = 20  # of the newest saves, for one to go on with


def _folder() -> Path:
    return data_folder() / "saves"


def write_whole(path: Path, text: str) -> None:
    """The old file stays as it was until the new one is complete. Only its owner can read it."""
    with draft_of(Path(os.path.realpath(path)), mode=0o600) as draft:
        draft.write_bytes(text.encode())


class Saves:
    """The files of one run of `koloda play`."""

    def __init__(self, resumed: Path | None) -> None:
        self._ours: dict[Path, bytes] = {}  # as we last saw them
        self.slot: Path | None = None  # where a save with no name goes
        self._finished: dict[int, Path] = {}  # by deal
        with suppress(OSError):
            if resumed and resumed.resolve().parent == _folder().resolve():
                self.slot = resumed
                self._ours[resumed] = resumed.read_bytes()

    def would_replace(self, path: Path) -> bool:
        """Whether it holds something that this run did not put there."""
        try:
            return path.is_file() and (
                path not in self._ours or path.read_bytes() != self._ours[path]
            )
        except OSError:
            return False  # writing will fail too, and say why

    def write(self, path: Path, record: str) -> Path:
        try:
            if path.exists() and not path.is_file():
                raise KolodaError("terminal.error.not_a_file", path=path)
            write_whole(path, record)
        except OSError as error:
            raise KolodaError("terminal.error.save", path=path, why=error.strerror) from error
        self._ours[path] = record.encode()
        return path

    def keep(self, game: str, record: str) -> Path:
        """Save in the first place that will have it."""
        if self.slot and not self.would_replace(self.slot):
            if self._ours.get(self.slot) == record.encode() and self.slot.is_file():
                return self.slot
            with suppress(KolodaError):
                return self.write(self.slot, record)
        why: object = None
        for folder in (_folder, Path.cwd, lambda: Path(tempfile.gettempdir())):
            try:
                path = _new_file(folder(), game)
            except OSError as error:
                why = error.strerror
                continue
            try:
                self.slot = self.write(path, record)
            except KolodaError as error:
                why = error.params["why"]
                path.unlink(missing_ok=True)
            else:
                return path
        raise KolodaError("terminal.error.save", path=_folder(), why=why)

    def keep_finished(self, game: str, deal: int, record: str) -> Path:
        """A deal that is finished again, after a take-back or a resume, keeps to its file."""
        folder = data_folder() / "records"
        try:
            known = self._finished.get(deal) or _holding(folder, game, record)
            path = self._finished[deal] = known or _new_file(folder, game)
        except OSError as error:
            raise KolodaError("terminal.error.save", path=folder, why=error.strerror) from error
        return self.write(path, record)


def _holding(folder: Path, game: str, record: str) -> Path | None:
    data = record.encode()
    alike = (path for path in folder.glob(f"{game}-*.toml") if path.stat().st_size == len(data))
    return next((path for path in alike if path.read_bytes() == data), None)


def _new_file(folder: Path, game: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{game}-{time.strftime('%Y-%m-%d')}"
    for number in count(1):
        path = folder / f"{stem}-{number}.toml"
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path


def named_file(typed: str) -> Path:
    """The file meant by what follows `save`."""
    name = typed.strip("\"'")
    try:
        path = Path(name).expanduser()
        if "\0" in name:
            raise ValueError
        return path if path.suffix or path.exists() else path.with_suffix(".toml")
    except (OSError, RuntimeError, ValueError) as error:
        raise KolodaError("terminal.error.not_a_file", path=name[:100]) from error


def last_unfinished() -> tuple[Path, str] | None:
    """The newest game that was left in the middle, and its game's name."""
    with suppress(OSError):
        newest = sorted(_folder().glob("*.toml"), key=lambda path: -path.stat().st_mtime)
        for path in newest[:_LOOKED_AT]:
            with suppress(OSError, ValueError, LookupError, TypeError):
                record = tomllib.loads(path.read_text(encoding="utf-8"))
                if not record["notes"][NOTE]["finished"]:
                    return path, record["game"]
    return None
