"""The error that users see."""


class CardlexError(Exception):
    """A problem that the user can act on. The message names the cause and the place, in one line."""
