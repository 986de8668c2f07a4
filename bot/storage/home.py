"""The state folder."""

import tempfile
from pathlib import Path

from bot.errors import UserError


def require_writable(home: Path) -> None:
    """Create the state folder if need be, and prove that files can be made in it."""
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise UserError(
            f"Cannot write to the state folder {home} ({error.strerror}). "
            "Give this user write access to it, or set PSEUDOQUOTE_HOME to another folder."
        ) from error
