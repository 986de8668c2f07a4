"""Check an installation without changing what it has stored."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bot.errors import UserError
from bot.services.core import CoreServices
from bot.settings import Settings
from bot.storage.home import require_writable
from bot.storage.schema import inspect_database
from bot.storage.shelf import AddedAuthor, Shelf, all_shelves
from bot.wording import counted
from markov import Model
from markov.errors import ModelFileError

LEAST_FREE_MB = 250


class Check(NamedTuple):
    subject: str
    passed: bool
    detail: str


def examine(settings: Settings) -> Iterator[Check]:
    """Run every check. The detail of one that fails names the fix."""
    checks: dict[str, Callable[[Settings], str]] = {
        "settings": _settings,
        "state folder": _state_folder,
        "database": _database,
        "shipped models": _shipped_models,
        "added authors": _added_authors,
    }
    for subject, check in checks.items():
        try:
            yield Check(subject, True, check(settings))
        except (UserError, OSError) as error:
            yield Check(subject, False, str(error))


def _settings(settings: Settings) -> str:
    settings.require_token()
    return "Every value is valid. The token is tried only when the bot starts."


def _state_folder(settings: Settings) -> str:
    require_writable(settings.home)
    free = shutil.disk_usage(settings.home).free // 10**6
    if free < LEAST_FREE_MB:
        raise UserError(f"{settings.home} has only {free} MB free. Make room for {LEAST_FREE_MB}.")
    return f"{settings.home} is writable, with {free:,} MB free."


def _database(settings: Settings) -> str:
    if not settings.database.exists():
        return "There is none yet. The bot makes it when it starts."
    pending = inspect_database(settings.database)
    if pending:
        return f"It is sound. The next start applies {counted(pending, 'migration')}."
    return "It is sound and up to date."


def _shipped_models(settings: Settings) -> str:
    shipped = CoreServices(settings).roster.shipped
    if faults := [fault for author in shipped if (fault := _load_fault(author.model))]:
        raise UserError(" ".join(faults))
    return f"All {len(shipped)} load."


def _added_authors(settings: Settings) -> str:
    shelves = all_shelves(settings.home)
    added = [(shelf, author) for shelf in shelves for author in shelf.authors().values()]
    if faults := [fault for shelf, author in added if (fault := _added_fault(shelf, author))]:
        raise UserError(" ".join(faults))
    return f"All {len(added)} load, and have their texts." if added else "There are none."


def _added_fault(shelf: Shelf, author: AddedAuthor) -> str | None:
    who = f"{author.name} (server {shelf.guild_id})" if shelf.guild_id else author.name
    try:
        for work in author.works:
            shelf.text(work)
    except (OSError, UnicodeDecodeError):
        return (
            f"A text of {who} is lost. Restore a backup, or remove the author and add them again."
        )
    if _load_fault(author.model):
        return f"The model of {who} is damaged or outdated. Quote them once to rebuild it."
    return None


def _load_fault(model: Path) -> str | None:
    try:
        Model.load(model)
    except ModelFileError as error:
        return str(error)
    return None
