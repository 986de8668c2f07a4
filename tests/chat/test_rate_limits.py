import pytest

from bot.services import rate_limits


@pytest.fixture(autouse=True)
def small_allowance(monkeypatch):
    monkeypatch.setattr(rate_limits, "PER_USER", 3)


async def test_a_flood_is_told_privately_how_long_to_wait(sim, env, server):
    *_, refused = [await server.slash("help") for _ in range(4)]

    assert refused.ephemeral
    assert "in 20 seconds" in refused.response.content
    assert (await server.manage("help")).response.embeds
    await env.advance_time(20)
    assert (await server.slash("help")).response.embeds
    outcomes = [outcome for (outcome,) in await sim.rows("SELECT outcome FROM requests")]
    assert outcomes == ["ok", "ok", "ok", "limited", "ok", "ok"]


@pytest.mark.parametrize("environment", [{"PSEUDOQUOTE_RATE_LIMITS": "off"}])
async def test_the_limits_can_be_lifted(server):
    assert all([(await server.slash("help")).response.embeds for _ in range(5)])
