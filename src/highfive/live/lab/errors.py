"""A refusal that the page shows beside the field at fault."""

from highfive.errors import HighFiveError


class FieldError(HighFiveError):
    """`field` is its name in the form, and `label` what the page calls it."""

    def __init__(self, field: str, label: str, cause: str) -> None:
        super().__init__(f"{label}: {cause}")
        self.field = field
