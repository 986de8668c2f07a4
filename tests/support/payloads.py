"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools

APPLICATION_ID = "900"
GUILD_ID = 1 << 22
USER_ID = 7
EVERY_PERMISSION = str((1 << 50) - 1)
_WHEN = "2026-01-01T00:00:00+00:00"
_ids = itertools.count(1 << 40)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    return {
        "id": APPLICATION_ID,
        "name": "pseudoquote",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def channel(guild_id):
    return {"id": str(guild_id + 1), "type": 0, "name": "general", "position": 0}


def guild(guild_id):
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "member_count": 2,
        "channels": [channel(guild_id)],
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": EVERY_PERMISSION}],
        "members": [member(APPLICATION_ID)],
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": _WHEN, "flags": 0}


def message(sent, channel_id="1"):
    """The message that Discord makes of what the bot `sent`."""
    return {
        "id": str(next(_ids)),
        "channel_id": channel_id,
        "type": 0,
        "author": user(APPLICATION_ID),
        "timestamp": _WHEN,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds", []),
        "components": sent.get("components", []),
        "flags": sent.get("flags", 0),
    }


def attachment(name, size, url):
    return {"id": str(next(_ids)), "filename": name, "size": size, "url": url, "proxy_url": url}


def interaction(kind, data, guild_id, user_id, **more):
    interaction_id = str(next(_ids))
    return {
        "id": interaction_id,
        "token": interaction_id,
        "application_id": APPLICATION_ID,
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "member": {**member(user_id), "permissions": EVERY_PERMISSION},
        "app_permissions": EVERY_PERMISSION,
        "authorizing_integration_owners": {"0": str(guild_id)},
        "attachment_size_limit": 20 << 20,
        "context": 0,
        **more,
    }


def command(name, options, focused=None):
    """The data of a slash command. A dict among the options is an `attachment`."""
    files = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    given = [{**_option(key, value), "focused": key == focused} for key, value in options.items()]
    name, *subcommands = name.split()
    for subcommand in reversed(subcommands):
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {
        "id": "1",
        "name": name,
        "type": 1,
        "options": given,
        "resolved": {"attachments": files},
    }


def _option(name, value):
    kind = {str: 3, int: 4, bool: 5, float: 10, dict: 11}[type(value)]
    return {"name": name, "type": kind, "value": value["id"] if kind == 11 else value}
