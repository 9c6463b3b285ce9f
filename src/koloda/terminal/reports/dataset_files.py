"""A dataset as a file: Parquet, JSON Lines or CSV, written a batch at a time."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import msgspec

from koloda.club.tournaments.export import as_text
from koloda.drafts import draft_of
from koloda.errors import KolodaError, quoted
from koloda.lab.extras import extra

with extra("data"):
    import pyarrow as pa
    import pyarrow.parquet as pq

Batches = Iterable[pa.RecordBatch]


def check_file(name: str) -> Path:
    """Before the run, which may be long."""
    path = Path(name).expanduser()
    if path.suffix.lower() not in _WRITERS:
        raise KolodaError("lab.error.data_format", file=quoted(name), formats=list(_WRITERS))
    if not path.parent.is_dir() or path.is_dir():
        raise KolodaError("lab.error.data_folder", file=quoted(name))
    return path


def write(path: Path, schema: pa.Schema, batches: Batches) -> None:
    """The file appears under its name whole, or not at all."""
    with draft_of(path.resolve()) as draft, draft.open("wb") as file:
        _WRITERS[path.suffix.lower()](file, schema, batches)


def _parquet(file: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)


def _json_lines(file: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    file.writelines(msgspec.json.encode(row) + b"\n" for row in _rows(batches))


def _csv(file: IO[bytes], schema: pa.Schema, batches: Batches) -> None:
    with io.TextIOWrapper(file, encoding="utf-8", newline="") as text:
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(schema.names)
        for row in _rows(batches):
            row["player"] = row["player"] and as_text(row["player"])
            writer.writerow(map(_cell, row.values()))


def _cell(value: object) -> object:
    return msgspec.json.encode(value).decode() if isinstance(value, list | bool) else value


def _rows(batches: Batches) -> Iterator[dict[str, Any]]:
    for batch in batches:
        for values in zip(*map(_values, batch.columns), strict=True):
            yield dict(zip(batch.schema.names, values, strict=True))


def _values(column: pa.Array) -> Iterable[object]:
    """Arrow makes Python's lists many times slower than NumPy does."""
    if not pa.types.is_fixed_size_list(column.type):
        return list(column.to_pylist())
    flat = column.flatten().to_numpy(zero_copy_only=False)
    return (row.tolist() for row in flat.reshape(len(column), -1))


_WRITERS: dict[str, Callable[[IO[bytes], pa.Schema, Batches], None]] = {
    ".parquet": _parquet,
    ".jsonl": _json_lines,
    ".csv": _csv,
}
