"""`pseudoquote doctor` and `pseudoquote backup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from bot.cli.output import print_table
from bot.errors import UserError
from bot.settings import load_settings
from bot.wording import listed


def doctor() -> None:
    """Check the settings, the state folder, the database and the models."""
    from bot.services.doctor import examine

    checks = list(examine(load_settings()))
    print_table([("ok" if c.passed else "FAIL", c.subject, c.detail) for c in checks], "<<<")
    if failed := [check.subject for check in checks if not check.passed]:
        raise UserError(f"Look into the {listed(failed)}.")


def backup(folder: Annotated[Path, Argument(help="A new folder to hold the copy.")]) -> None:
    """Copy the database and added authors, even while the bot runs."""
    from bot.storage.backup import back_up

    settings = load_settings()
    back_up(settings, folder.absolute())
    print(
        f"Backed up to {folder}. To restore, stop the bot and put it in place of {settings.home}."
    )
