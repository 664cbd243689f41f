"""The failures that users see as a plain message."""


class UserError(Exception):
    """A problem the user can act on. The message names the cause and the next step."""


class UsageError(UserError, ValueError):
    """A command or method was given the wrong arguments or options."""


class NothingSelected(UserError):
    """A selection picks no text."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(f"{message} {hint}".strip())
        self.message = message


class NeedsForce(UserError):
    """Something would be replaced or deleted, and the user has not said yes."""

    def __init__(self, question: str) -> None:
        super().__init__(f"{question} Add --force to say yes.")
        self.question = question
