"""Named arrays as plain bytes: a line of JSON that lists them, then each one, aligned.

Nothing is pickled, and unpacking copies nothing, so a bundle can be memory-mapped.
"""

import json
import math
from collections.abc import Mapping
from mmap import mmap
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

_ALIGNMENT = 64


def pack(arrays: Arrays) -> list[bytes | memoryview]:
    """Return the pieces of a bundle, to be written one after another."""
    contents = [[name, array.dtype.str, array.shape] for name, array in arrays.items()]
    pieces = [memoryview(json.dumps(contents).encode() + b"\n")]
    pieces += [np.ravel(array).view(np.uint8).data for array in arrays.values()]
    return [part for piece in pieces for part in (piece, bytes(-len(piece) % _ALIGNMENT))]


def unpack(bundle: bytes | mmap) -> Arrays:
    """Return read-only views of a bundle's arrays. Raises ValueError or TypeError if malformed."""
    offset = bundle.find(b"\n") + 1
    arrays = {}
    for name, dtype, shape in json.loads(bundle[:offset]):
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(bundle, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return arrays
