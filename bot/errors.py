"""Errors whose message is meant for the person who asked."""


class UserError(Exception):
    """A problem the user can fix. The message is shown to them as written."""
