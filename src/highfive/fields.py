"""Describing the fields of the records that the HTTP API takes and gives."""

from msgspec import Meta


def about(text: str) -> Meta:
    """A field's description in the OpenAPI schema, as in `seq: Annotated[int, about("...")]`."""
    return Meta(description=text)
