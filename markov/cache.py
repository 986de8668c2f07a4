"""Keep arrays derived from model files on disk, and map them into memory.

An entry is named for what went into it, so a changed model or release never finds a stale one.
The folder can be deleted at any time.
"""

import dataclasses
import mmap
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from markov import modelfile
from markov.bundle import Arrays, pack, unpack
from markov.errors import NotCachedError
from markov.files import write_atomically

Record = TypeVar("Record")

_SUFFIX = ".derived"
_UNREADABLE = (OSError, SyntaxError, ValueError, TypeError, KeyError)


def derive(
    kind: type[Record], models: Sequence[Path], folder: Path, build: Callable[[], Record] | None
) -> Record:
    """Return the cached dataclass of arrays for `models`, building it first if need be."""
    sources = b"".join(map(_digest, models))
    name = sha256(sources).hexdigest()[:24]
    path = folder / f"{kind.__name__.lower()}-{name}-{_release()}{_SUFFIX}"
    with suppress(*_UNREADABLE):
        return cast(Record, _inflate(kind, _map(path)))
    if build is None:
        raise NotCachedError("The author is still being prepared. Try again in a moment.")
    record = build()
    try:
        write_atomically(
            path, *pack({"sources": np.frombuffer(sources, "V32"), **_flatten(record)})
        )
    except OSError:
        return record  # With a full or read-only disk it still works, from memory.
    return cast(Record, _inflate(kind, _map(path)))


def prune(folder: Path, keep: Iterable[Path]) -> None:
    """Delete what was derived from models other than `keep`, or by another release."""
    wanted = {_digest(model) for model in keep if model.exists()}
    for path in folder.glob(f"*{_SUFFIX}"):
        with suppress(*_UNREADABLE):
            if path.stem.endswith(_release()) and wanted >= set(_map(path)["sources"].tolist()):
                continue
        path.unlink(missing_ok=True)


def _digest(model: Path) -> bytes:
    return sha256(modelfile.read_bytes(model)).digest()


@cache
def _release() -> str:
    """Identify the engine's own code and fitted files, which shape everything derived."""
    engine = Path(__file__).parent
    patterns = ("*.py", "text/*.py", "quoting/*.py", "attribution/*.py", "fitted/*")
    parts = sorted(path for pattern in patterns for path in engine.glob(pattern))
    return sha256(b"".join(path.read_bytes() for path in parts)).hexdigest()[:8]


def _map(path: Path) -> Arrays:
    with path.open("rb") as file:
        return unpack(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _flatten(record: Any, prefix: str = "") -> Arrays:
    if not dataclasses.is_dataclass(record):
        return {prefix: record}
    return {
        name: array
        for field in dataclasses.fields(record)
        for name, array in _flatten(getattr(record, field.name), f"{prefix}/{field.name}").items()
    }


def _inflate(kind: Any, arrays: Arrays, prefix: str = "") -> Any:
    if prefix in arrays:
        return arrays[prefix]
    fields = dataclasses.fields(kind)
    return kind(*(_inflate(field.type, arrays, f"{prefix}/{field.name}") for field in fields))
