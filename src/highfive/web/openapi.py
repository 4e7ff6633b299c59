"""The API's description of itself, at /schema/openapi.json.

Litestar describes the routes. The schemas are msgspec's, as those state the limits that it checks.
"""

import inspect
import json
import re
from functools import cache
from typing import Any

import msgspec
from litestar import Litestar
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.routes import HTTPRoute

from highfive import __version__
from highfive.web.context import AnyRequest
from highfive.web.failures import Failure

_REFERENCE = "#/components/schemas/{name}"
# The names under which these classes' schemas were released.
_SCHEMA_NAMES = {
    "FreeRoll": "Roll",
    "LuckReport": "Luck",
    "RollWords": "Told",
    "SheetView": "Sheet",
}


class _Described(JsonRenderPlugin):
    def render(self, request: AnyRequest, openapi_schema: dict[str, Any]) -> bytes:
        return describe(request.app)


@cache
def describe(app: Litestar) -> bytes:
    document, types = app.openapi_schema.to_schema(), {Failure}
    for route in app.routes:
        if not isinstance(route, HTTPRoute) or route.path_format not in document["paths"]:
            continue
        for handler in route.route_handlers:
            takes = handler.opt.get("takes", [])
            if takes:
                document["paths"][route.path_format]["post"]["requestBody"] = _body(takes)
            gives = handler.parsed_fn_signature.return_type.annotation
            if inspect.isclass(gives) and issubclass(gives, msgspec.Struct):
                takes = [*takes, gives]
            types.update(takes)
    document["components"]["schemas"] = _schemas(sorted(types, key=str))
    return _with_released_names(json.dumps(document)).encode()


def _body(kinds: list[type]) -> dict[str, Any]:
    references = [{"$ref": _REFERENCE.format(name=kind.__name__)} for kind in kinds]
    schema = references[0] if len(references) == 1 else {"oneOf": references}
    return {"content": {"application/json": {"schema": schema}}, "required": True}


def _schemas(types: list[type]) -> dict[str, Any]:
    _, schemas = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    _give_choices_a_type(schemas)
    return dict(sorted(schemas.items()))


def _give_choices_a_type(schema: object) -> None:
    """msgspec states a choice of words as an `enum` alone, and code generators want its type."""
    if isinstance(schema, dict):
        if isinstance(schema.get("enum"), list):
            schema.setdefault("type", "string")
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            _give_choices_a_type(part)


def _with_released_names(text: str) -> str:
    return re.sub(rf'\b({"|".join(_SCHEMA_NAMES)})(?=")', lambda name: _SCHEMA_NAMES[name[1]], text)


def description() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="High Five",
        version=__version__,
        use_handler_docstrings=True,
        render_plugins=[_Described()],  # Litestar's own load scripts from the internet
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
    )
