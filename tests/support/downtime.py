"""Let time pass while the simulated bot is not running."""

from datetime import timedelta

from bot.chat.periodic import Periodic


async def stay_down(sim, *, until=None, meanwhile=lambda: None, **duration):
    """Stop the bot, and start it again at the time `until`, or after a timedelta's `duration`."""
    for cog in sim.client.cogs.values():
        if isinstance(cog, Periodic):
            cog.ticker.cancel()
    await sim.env.settle()
    gap = until - sim.env.now() if until else timedelta(**duration)
    # Discord's events reach nobody while the bot is down.
    listeners, sim.env.backend.subscribers = sim.env.backend.subscribers, []
    sim.env.backend.advance_clock(gap.total_seconds())
    meanwhile()
    sim.env.backend.subscribers = listeners
    await sim.restart()
    await sim.env.settle()
