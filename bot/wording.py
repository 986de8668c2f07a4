"""Numbers as people read them, the same in replies, tables and pictures."""


def percent(share: float) -> str:
    """A share of 1 as a percentage that never rounds to certainty or to nothing."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    """`1 vote`, `1,200 votes`: for nouns whose plural adds an s."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
