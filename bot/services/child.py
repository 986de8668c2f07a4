"""Call a function in a child process, which takes its memory and its crashes with it.

Run as a module, this is the child: the call comes pickled on stdin, and its outcome goes to stdout.
"""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from bot.errors import UserError
from markov.errors import MarkovError

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Left to itself, glibc keeps the space of freed arrays, which adds a fifth to a child's peak.
_FRUGAL_MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(2**20)}


class ChildFailedError(Exception):
    """The child crashed or was killed. The cause has been logged."""


async def call_in_child(call: Callable[[], T]) -> T:
    """Await a picklable `call`. What it refuses is a `UserError`, and cancelling kills it."""
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-P", "-m", __name__)
    child = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=pipe, env=_FRUGAL_MALLOC | os.environ
    )
    try:
        answer, complaint = await child.communicate(pickle.dumps(call))
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip() or f"exit status {child.returncode}"
        logger.error("A child process failed: %s", cause)
        raise ChildFailedError(cause)
    outcome = pickle.loads(answer)
    if isinstance(outcome, UserError):
        raise outcome
    return cast(T, outcome)


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(5)  # On a single core, answering commands comes first.
    try:
        outcome = pickle.load(sys.stdin.buffer)()
    except (UserError, MarkovError) as refusal:
        outcome = UserError(str(refusal))
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
