"""A request that does not fit its type is refused in plain words, which name the field."""

import base64
import random
import re
from uuid import UUID

import pytest
from msgspec import inspect, json

from highfive import HighFiveError, limits
from highfive.live.requests import TYPES, parse

JARGON = re.compile(
    r"Expected `|Invalid |\$[.\[]|[<>]=|is not valid"
    r"|\b(str|int|float|bool|dict|tuple|array|enum|null|None|Struct)\b|`(bytes|object|list)`"
)


@pytest.fixture(scope="module")
def ann(server):
    return server.join("Ann")


def refusal(response):
    assert (response.status_code, response.json()["code"]) == (400, "invalid")
    return response.json()["error"]


@pytest.mark.parametrize(
    ("action", "fields", "words"),
    [
        (
            "say",
            {"text": "a" * 2_001},
            "The text is too long: at most 2,000 characters fit. Shorten it.",
        ),
        ("take_hero", {"hero": ""}, "`hero` is empty. Fill it in."),
        ("award_xp", {"xp": 10_000}, "`xp` must be at most 9,999. Use a lower number."),
        ("roll", {"steps": -41}, "`steps` must be at least -40. Use a higher number."),
        ("roll", {"steps": 1.5}, "`steps` must be a whole number. Correct it and try again."),
        ("roll", {"dice": [1] * 5}, "`dice` has too many items: at most 4 fit. Remove some."),
        ("roll", {"dice": [1, 21]}, "Item 2 of `dice` must be at most 20. Use a lower number."),
        ("roll", {"secret": "no"}, "`secret` must be true or false. Correct it and try again."),
        (
            "roll",
            {"secrit": True},
            'The request has an unknown field, "secrit". Check its spelling, or remove it.',
        ),
        ("award_xp", {}, "The request lacks `xp`. Add it."),
        (
            "set_up",
            {"file": base64.b64encode(bytes(40_001)).decode()},
            "The file is too large: at most 40,000 bytes fit. Use a smaller one.",
        ),
        (
            "set_up",
            {"genre": "x - at `$.y`"},
            "`genre` is not one of the choices. Check its spelling.",
        ),
        (
            "new_hero",
            {"sheet": {"name": "Bo", "traits": [{"name": "Lore"}]}},
            "Item 1 of `traits` in `sheet` lacks `target`. Add it.",
        ),
        (
            "new_hero",
            {"sheet": {"name": "Bo", "uses": {"dance": "Lore"}}},
            "A key of `uses` in `sheet` is not one of the choices. Check its spelling.",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_action_is_refused_with_the_cause_and_the_fix(server, action, fields, words):
    assert refusal(server.gm.post(action, **fields)) == words


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "The request is empty or cut short."),
        (b"{x}", "The request cannot be read near byte 1."),
        (b"[]", "The request must be a JSON object."),
        (b'{"a":' * 12_000, "The request is nested too deeply."),
        (b'{"type": "\xff"}', "The request holds a broken character."),
        (b'{"label": "half of \\ud83d an emoji"}', "The request holds a broken character."),
        (b'{"type": "roll", "steps": 1e999}', "`steps` has too many digits."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_json(ann, body, words):
    assert refusal(ann.http.post("/api/actions", content=body)).startswith(words)


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (b"[1]", tuple[int, int], "The request must have 2 items."),
        (b"true", int | float | None, "The request must be a number."),
        (b'"x"', UUID, "The request is not valid."),
    ],
)
def test_types_that_no_action_has(body, kind, words):
    with pytest.raises(HighFiveError) as refused:
        parse(body, kind)
    assert str(refused.value) == f"{words} Correct it and try again."


def test_a_long_unknown_field_is_cut_short(ann):
    words = refusal(ann.post("roll", **{"\x1b" + "a" * 5_000: 1}))
    assert len(words) < 200 and "\x1b" not in words


def test_a_name_that_is_too_long_to_join_with(server):
    asked = {"code": server.links["join_code"], "name": "a" * (limits.LABEL + 1)}
    assert refusal(server.gm.http.post("/api/join", json=asked)) == (
        "The name is too long: at most 80 characters fit. Shorten it."
    )


def misfits(kind, chance):
    """Values that each break one of a type's constraints, with words that must be said of them."""
    past = chance.randint(1, 9)
    if isinstance(kind, inspect.Metadata):
        yield from misfits(kind.type, chance)
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from misfits(each, chance)
    elif isinstance(kind, inspect.IntType):
        yield 1.5, "a whole number"
        if kind.le is not None:
            yield kind.le + past, f"at most {kind.le:,}."
        if kind.ge is not None:
            yield kind.ge - past, f"at least {kind.ge:,}."
    elif isinstance(kind, inspect.StrType):
        yield True, "text"
        if kind.max_length:
            yield "a" * (kind.max_length + past), f"at most {kind.max_length:,} characters"
        if kind.min_length:
            yield "", "is empty"
    elif isinstance(kind, inspect.BytesType):
        yield "!", "base64"
        yield bytes(kind.max_length + past), f"at most {kind.max_length:,} bytes"
    elif isinstance(kind, inspect.BoolType):
        yield 1.5, "true or false"
    elif isinstance(kind, inspect.LiteralType):
        yield "no such choice", "not one of the choices"
    elif isinstance(kind, inspect.CollectionType):
        yield True, "a list"
        yield from (([value], words) for value, words in misfits(kind.item_type, chance))
        if kind.max_length:
            items = [fitting(kind.item_type)] * (kind.max_length + past)
            yield items, f"at most {kind.max_length:,} fit"
        if kind.min_length:
            yield [], "is empty"
    elif isinstance(kind, inspect.DictType):
        key = fitting(kind.key_type)
        yield from (({key: value}, words) for value, words in misfits(kind.value_type, chance))
    elif isinstance(kind, inspect.StructType):
        whole = fitting(kind)
        yield True, "a JSON object"
        if kind.forbid_unknown_fields:
            yield whole | {"zzz": 1}, 'unknown field, "zzz"'
        for field in kind.fields:
            if field.required:
                others = {name: value for name, value in whole.items() if name != field.name}
                yield others, f"lacks `{field.name}`"
            for value, words in misfits(field.type, chance):
                yield whole | {field.name: value}, words
    else:
        assert isinstance(kind, inspect.NoneType), f"Say how to break {kind}."


def fitting(kind):
    """A value that a type takes."""
    match kind:
        case inspect.Metadata():
            return fitting(kind.type)
        case inspect.UnionType():
            return fitting(kind.types[0])
        case inspect.StructType():
            return {field.name: fitting(field.type) for field in kind.fields if field.required}
        case inspect.CollectionType():
            return [fitting(kind.item_type)]
        case inspect.LiteralType():
            return kind.values[0]
    return {inspect.IntType: 1, inspect.StrType: "a", inspect.BoolType: True}[type(kind)]


@pytest.mark.parametrize("name", TYPES)
def test_every_constraint_of_an_action_is_refused_plainly(name):
    kind = inspect.type_info(TYPES[name])
    assert isinstance(parse(json.encode(fitting(kind)), TYPES[name]), TYPES[name])
    for body, words in misfits(kind, random.Random(name)):
        with pytest.raises(HighFiveError) as refused:
            parse(json.encode(body), TYPES[name])
        assert words in str(refused.value) and not JARGON.search(str(refused.value))


def misfit_parameters(schema):
    kinds = [each.get("type") for each in schema.get("oneOf", [schema])]
    if "integer" in kinds:
        yield "1.5", "must be a whole number"
    if "maximum" in schema:
        yield int(schema["maximum"]) + 1, f"must be at most {int(schema['maximum']):,}."
    if "minimum" in schema:
        yield int(schema["minimum"]) - 1, f"must be at least {int(schema['minimum']):,}."
    if "maxLength" in schema:
        yield "a" * (schema["maxLength"] + 1), f"is too long: at most {schema['maxLength']:,} "
    if "enum" in schema:
        yield "no - such", "is not one of the choices"


def test_every_constraint_of_a_query_is_refused_plainly(server):
    broken = set()
    for path, methods in server.gm.get("/schema/openapi.json")["paths"].items():
        parameters = methods.get("get", {}).get("parameters", [])
        queries = {each["name"]: each for each in parameters if each["in"] == "query"}
        needed = {
            name: each["schema"].get("enum", ["a"])[0]
            for name, each in queries.items()
            if each["required"]
        }
        for name, query in queries.items():
            for value, words in misfit_parameters(query["schema"]):
                said = refusal(server.gm.http.get(path, params=needed | {name: value}))
                assert said.startswith(f"`{name}` {words}") and not JARGON.search(said)
                broken.add(name)
            if name in needed:
                others = {other: value for other, value in needed.items() if other != name}
                said = refusal(server.gm.http.get(path, params=others))
                assert said == f"The request lacks `{name}`. Add it."
    assert broken >= {"after", "limit", "q", "seq", "zone", "difficulty", "what", "format"}


def test_a_header_is_named_as_it_is_sent(ann):
    response = ann.http.post("/api/actions", headers={"Not-After": "noon"}, json={})
    assert refusal(response) == "`Not-After` must be a number. Correct it and try again."


def test_a_wrong_method_is_told_where_to_look(ann):
    response = ann.http.get("/api/actions")
    assert (response.status_code, response.json()["code"]) == (405, "no_route")
    assert "`Allow` header" in response.json()["error"] and "POST" in response.headers["Allow"]
