"""`pseudoquote run`."""

from bot.settings import load_settings


def run() -> None:
    """Start the Discord bot."""
    import asyncio

    from bot.chat.client import Client
    from bot.services.container import open_services

    async def serve() -> None:
        settings = load_settings()
        async with open_services(settings) as services, Client(services) as client:
            await client.start(settings.token)

    asyncio.run(serve())
