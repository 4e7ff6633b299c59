"""The errors that High Five raises. Each message gives the cause and the fix."""


class HighFiveError(ValueError):
    """Input was refused. Every other error here is one of these."""

    code = "invalid"
    """A short fixed word for the kind of refusal, which the HTTP API sends too."""


class RatingError(HighFiveError):
    """A rating, a modifier or a typed throw cannot be read, or does not fit the edition."""

    code = "rating"


class RulesError(HighFiveError):
    """An edition is unknown, or house rules are wrong."""

    code = "rules"


class SheetError(HighFiveError):
    """A character sheet is wrong.

    `line` is its line number, and `fix` a whole line to put in its place, when they are known.
    """

    code = "sheet"

    def __init__(self, message: str, line: int | None = None, fix: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.fix = fix


class AmbiguousError(HighFiveError):
    """A name matches several characters or traits."""

    code = "ambiguous"


class IllegalError(HighFiveError):
    """The request is understood, but the rules or the state of play do not allow it."""

    code = "illegal"


class LimitError(HighFiveError):
    """Something is larger than a stated limit."""

    code = "limit"


class TokenError(HighFiveError):
    """The token is missing, or belongs to no seat."""

    code = "token"


class StoreError(HighFiveError):
    """The campaign's file cannot be read or written."""

    code = "store"


class BusyError(StoreError):
    """Another program holds the file just now. Nothing was written, so it is safe to try again."""


class DamagedError(StoreError):
    """Some of what the file holds cannot be read, and trying again will not help."""


class RunningError(StoreError):
    """Another server is running the campaign."""
