"""Copy what cannot be made again: the database and the added authors."""

import shutil
import sqlite3
import tempfile
from pathlib import Path

from bot.errors import UserError
from bot.settings import Settings
from bot.storage.schema import copy_database
from bot.storage.shelf import copy_shelves


def back_up(settings: Settings, target: Path) -> None:
    """Make `target` a state folder of its own. It appears whole or not at all."""
    if target.exists() and not (target.is_dir() and not any(target.iterdir())):
        raise UserError(f"{target} already exists. Name a new folder for the backup.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=f".{target.name}-", dir=target.parent))
    try:
        if settings.database.exists():
            copy_database(settings.database, Settings(home=draft).database)
        copy_shelves(settings.home, draft)
        if not any(draft.iterdir()):
            raise UserError(
                f"There is nothing to back up in {settings.home}. Check PSEUDOQUOTE_HOME."
            )
        draft.replace(target)
    except sqlite3.Error as error:
        raise UserError(f"Cannot copy the database: {error}. No backup was made.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
