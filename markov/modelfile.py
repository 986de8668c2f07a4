"""The model file: a versioned header line, then a compressed bundle of counts and hashes.

Matrices are stored in a form that compresses well. Only the top order's counts are kept, since
the lower ones are their sums, and an entry is named by its place among the few entries of the
next order down that it could lead to, which is nearly always the first.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from markov.arrays import Ints, narrow, offsets_of
from markov.bundle import Arrays, pack, unpack
from markov.errors import ModelFileError, ModelVersionError
from markov.files import write_atomically
from markov.transitions import Transitions, order_zero, run_numbers

FORMAT = 1

_MAGIC = b"pseudoquote model "
_REMEDY = "Train the author again, or reinstall pseudoquote if it is a shipped author."


def write(path: Path, arrays: Arrays) -> None:
    # Run-length coding suits these arrays: it is both smaller and faster than the default.
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)
    body = [*map(compressor.compress, pack(arrays)), compressor.flush()]
    write_atomically(path, b"%s%d\n" % (_MAGIC, FORMAT), *body)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ModelFileError(f"Cannot read {path.name}: {error.strerror}. {_REMEDY}") from error


@contextmanager
def reading(path: Path) -> Iterator[Arrays]:
    """Yield the file's arrays, and report any that turn out not to fit together as damage."""
    header, _, body = read_bytes(path).partition(b"\n")
    version = header.removeprefix(_MAGIC)
    if not header.startswith(_MAGIC) or not version.isdigit() or len(version) > 6:
        raise ModelFileError(f"{path.name} is damaged or is not a model file. {_REMEDY}")
    if int(version) != FORMAT:
        remedy = "Upgrade pseudoquote." if int(version) > FORMAT else _REMEDY
        raise ModelVersionError(
            f"{path.name} is in model format {int(version)}; this release reads {FORMAT}. {remedy}"
        )
    try:
        yield unpack(zlib.decompress(body))
    except (zlib.error, SyntaxError, ValueError, TypeError, LookupError, OverflowError) as error:
        raise ModelFileError(f"{path.name} is damaged. {_REMEDY}") from error


def store_matrices(matrices: Sequence[Transitions]) -> Arrays:
    arrays = {"counts": _split_bytes(matrices[-1].counts)}
    leads_to: Ints = np.zeros(len(matrices[0].tokens), np.int32)
    for order in range(1, len(matrices)):
        matrix, lower = matrices[order], matrices[order - 1]
        firsts = matrix.rows[:-1]
        gaps = np.diff(matrix.next_rows, prepend=np.int32(0))
        gaps -= 1
        gaps[firsts] = matrix.next_rows[firsts] - lower.rows[leads_to]
        arrays[f"widths{order}"] = _split_bytes(np.diff(matrix.rows))
        arrays[f"gaps{order}"] = _split_bytes(gaps)
        leads_to = matrix.next_rows
    return arrays


def restore_matrices(arrays: Arrays, vocabulary_size: int) -> list[Transitions]:
    matrices = [order_zero(np.zeros(vocabulary_size, np.int32))]
    while f"gaps{len(matrices)}" in arrays:
        widths, gaps = (
            _join_bytes(arrays[f"{name}{len(matrices)}"]) for name in ("widths", "gaps")
        )
        matrices.append(_restore_matrix(matrices[-1], widths, gaps))

    counts = _join_bytes(arrays["counts"])
    if len(matrices) < 2 or counts.min() < 1:
        raise ValueError("counts are missing")
    for matrix in reversed(matrices):
        matrix.counts[:] = counts
        counts = np.add.reduceat(counts, matrix.rows[:-1], dtype=np.int32)
    entered = np.zeros_like(matrices[-2].counts)
    np.add.at(entered, matrices[-1].next_rows, matrices[-1].counts)
    if not np.array_equal(entered, matrices[-2].counts):
        raise ValueError("contexts are not left as often as they are entered")
    return matrices


def _restore_matrix(lower: Transitions, widths: Ints, gaps: Ints) -> Transitions:
    rows = offsets_of(widths).astype(np.int32)
    if len(widths) != len(lower.tokens) or widths.min() < 1 or rows[-1] != len(gaps):
        raise ValueError("rows do not match their entries")
    climb = offsets_of(gaps + 1).astype(np.int32)  # Its differences survive wrapping around.
    next_rows = (lower.rows[lower.next_rows] - climb[rows[:-1]] - 1)[run_numbers(rows)]
    next_rows += climb[1:]
    del climb
    return Transitions(rows, lower.tokens[next_rows], np.zeros(len(gaps), np.int32), next_rows)


def _split_bytes(values: Ints) -> Ints:
    """Put all the low bytes first, so that the high ones form long runs of zeros."""
    values = narrow(values)
    return values.view(np.uint8).reshape(-1, values.itemsize).T.copy()


def _join_bytes(planes: Ints) -> Ints:
    values = np.zeros(planes.shape[1], np.int32)
    for plane in planes[::-1]:
        values <<= 8
        values |= plane
    return values
