"""The operator's settings, read from the environment and then from `.env`."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

from bot.errors import UserError

DEFAULT_MIRROR = "https://gutenberg.pglaf.org"
TOKEN_ADVICE = (
    "Get a token at https://discord.com/developers/applications (your app, Bot, Reset Token) "
    "and put it after DISCORD_TOKEN= in the file .env."
)


class Variable(NamedTuple):
    """Where a setting comes from. `parse` raises ValueError, saying what it expects."""

    name: str
    parse: Callable[[str], object] = str


def switch(text: str) -> bool:
    if text.lower() in {"on", "true", "yes", "1"}:
        return True
    if text.lower() in {"off", "false", "no", "0"}:
        return False
    raise ValueError("on or off")


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ValueError("a whole number")
    return int(text)


def whole_numbers(text: str) -> tuple[int, ...]:
    parts = text.replace(",", " ").split()
    if not parts or not all(part.isdecimal() for part in parts):
        raise ValueError("whole numbers with commas between them")
    return tuple(sorted({int(part) for part in parts}))


def servers(text: str) -> bool | tuple[int, ...]:
    """Every server, none, or those listed."""
    for parse in (switch, whole_numbers):
        with suppress(ValueError):
            return parse(text)
    raise ValueError("on, off, or server ids with commas between them")


def web_address(text: str) -> str:
    if not text.lower().startswith(("https://", "http://")):
        raise ValueError("an address that begins with https://")
    return text


def folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _user_data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("pseudoquote", appauthor=False)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every field is documented in `.env.example`."""

    token: Annotated[str, Variable("DISCORD_TOKEN")] = field(default="", repr=False)
    home: Annotated[Path, Variable("PSEUDOQUOTE_HOME", folder)] = field(
        default_factory=_user_data_folder
    )
    contact: Annotated[str, Variable("PSEUDOQUOTE_CONTACT")] = ""
    word_filter: Annotated[bool, Variable("PSEUDOQUOTE_FILTER", switch)] = True
    mirror: Annotated[str, Variable("GUTENBERG_MIRROR", web_address)] = DEFAULT_MIRROR
    uploads: Annotated[bool | tuple[int, ...], Variable("PSEUDOQUOTE_UPLOADS", servers)] = True
    server_authors: Annotated[int, Variable("PSEUDOQUOTE_SERVER_AUTHORS", whole_number)] = 20
    server_mb: Annotated[int, Variable("PSEUDOQUOTE_SERVER_MB", whole_number)] = 50
    total_mb: Annotated[int, Variable("PSEUDOQUOTE_TOTAL_MB", whole_number)] = 500
    rate_limits: Annotated[bool, Variable("PSEUDOQUOTE_RATE_LIMITS", switch)] = True
    log_days: Annotated[int, Variable("PSEUDOQUOTE_LOG_DAYS", whole_number)] = 90
    removal_days: Annotated[int, Variable("PSEUDOQUOTE_REMOVAL_DAYS", whole_number)] = 7
    shard_count: Annotated[int | None, Variable("PSEUDOQUOTE_SHARD_COUNT", whole_number)] = None
    shard_ids: Annotated[tuple[int, ...], Variable("PSEUDOQUOTE_SHARD_IDS", whole_numbers)] = ()

    def __post_init__(self) -> None:
        if self.shard_count == 0:
            raise UserError("PSEUDOQUOTE_SHARD_COUNT must be at least 1, or left empty.")
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise UserError(
                "Set PSEUDOQUOTE_SHARD_COUNT to a number above every id in PSEUDOQUOTE_SHARD_IDS."
            )

    def require_token(self) -> None:
        if not self.token:
            raise UserError(f"DISCORD_TOKEN is not set. {TOKEN_ADVICE}")
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise UserError(f"DISCORD_TOKEN holds more than a token. {TOKEN_ADVICE}")

    @property
    def first_shard(self) -> int:
        """Tells this process from the others that share its state folder."""
        return min(self.shard_ids, default=0)

    @property
    def database(self) -> Path:
        return self.home / "pseudoquote.db"

    @property
    def books(self) -> Path:
        """Ebooks as the mirror sent them."""
        return self.home / "books"

    @property
    def cache(self) -> Path:
        """Holds only what can be derived again, so it is safe to delete."""
        return self.home / "cache"


VARIABLES: Mapping[str, Variable] = {item.name: get_args(item.type)[1] for item in fields(Settings)}


def load_settings() -> Settings:
    """Read the settings. An empty value counts as unset."""
    dotenv = _read_dotenv(Path(".env"))
    values: dict[str, Any] = {}
    for attribute, (name, parse) in VARIABLES.items():
        if text := (os.environ.get(name) or dotenv.get(name) or "").strip():
            try:
                values[attribute] = parse(text)
            except ValueError as expected:
                raise UserError(f"{name} is “{text}”, but it should be {expected}.") from None
    return Settings(**values)


def _read_dotenv(path: Path) -> Mapping[str, str | None]:
    if not path.is_file():
        return {}
    from dotenv import dotenv_values

    try:
        return dotenv_values(path, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path.absolute()} is not UTF-8 text. Save it again as UTF-8.") from None
