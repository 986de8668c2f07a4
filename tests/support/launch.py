"""Run the unmodified bot against a loopback server: `python -m tests.support.launch PORT`."""

import sys

import discord
import yarl

from bot.cli import main
from tests.support.loopback_only import refuse_other_hosts

if __name__ == "__main__":
    refuse_other_hosts()
    address = f"127.0.0.1:{sys.argv[1]}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    main(["run"])
