import pytest

from bot.services.rate_limits import PER_CHANNEL, PER_USER, RateLimitedError, RateLimits


def admitted(limits, users, channel=1, now=0.0):
    count = 0
    for user in users:
        try:
            limits.admit(user, channel, now)
            count += 1
        except RateLimitedError:
            pass
    return count


@pytest.fixture
def limits():
    return RateLimits(enabled=True)


def test_a_crowd_is_limited_in_one_channel_only(limits):
    assert admitted(limits, range(1000)) == PER_CHANNEL
    with pytest.raises(RateLimitedError, match=r"This channel .* 1 second\."):
        limits.admit(5000, 1, 0.0)
    assert admitted(limits, [5000], channel=2) == 1


def test_one_members_flood_leaves_the_channel_to_the_others(limits):
    assert admitted(limits, [7] * 1000) == PER_USER
    assert admitted(limits, range(100, 1000)) == PER_CHANNEL - PER_USER


@pytest.mark.parametrize("later", [3600.0, -3600.0])
def test_an_allowance_comes_back_whole_whichever_way_the_clock_jumps(limits, later):
    admitted(limits, [7] * 1000)

    assert admitted(limits, [7] * 1000, now=later) == PER_USER
