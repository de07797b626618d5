"""The one error that users are meant to read."""


class Refusal(Exception):
    """Something was not done. The message, in plain text, says why and what to try."""
