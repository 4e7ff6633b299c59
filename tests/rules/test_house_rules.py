import pytest
from hypothesis import given
from hypothesis import strategies as st

from highfive import HighFiveError, LimitError, RulesError, edition, house_rules
from highfive.rules import settings
from highfive.rules.edition import changes_of, editions, extend
from highfive.wording import reference
from tests.support import RELEASED

BASE = 'extends = "high-five"\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (BASE + 'dubles = "plain"', '"dubles". Did you mean doubles?'),
        (BASE + 'doubles = "maybe"', "doubles:"),
        (BASE + "doubles = [1]", "doubles:"),
        (BASE + "karma = 1", "karma:"),
        (BASE + "dodges = true", "dodges:"),
        (BASE + "dodges = -1", "dodges:"),
        (BASE + "health = 0", "health:"),
        (BASE + "ladder = [4, 2, 0]", "ladder:"),
        (BASE + "ladder = [-2, 2, 4]", "ladder:"),
        (BASE + "highest_trait = 7", "highest_trait:"),
        (BASE + "starting_traits = [12]", "starting_traits:"),
        (BASE + 'double_faces = { 7 = "fail" }', "double_faces:"),
        (BASE + "format = 2", "upgrade"),
        (BASE + "name = “Grim”", "curly quotes"),
        (BASE + "ladder = " + "[" * 3000, "Not valid TOML"),
        ("doubles = plain\n", 'TOML at line 1, column 11, in "doubles = plain". Write each rule'),
        ("dodges = 1\ndodges = 2\n", 'in "dodges = 2". A key is set twice.'),
        ("ladder = [0, 2", "Not valid TOML at its end. Write each rule"),
        ('extends = "low-five"', "extends:"),
        ('name = "Grim"', "extends: missing"),
    ],
)
def test_wrong_rules_are_refused_with_the_key(text, named):
    with pytest.raises(RulesError) as refusal:
        house_rules(text)
    assert named in str(refusal.value)


def test_a_large_file_is_refused():
    with pytest.raises(LimitError):
        house_rules("#\n" * 40_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_as_notepad_saves_it(encoding):
    rules = house_rules(f'name = "Niño"\r\n{BASE}doubles = "Plain"\r\n'.encode(encoding))
    assert (rules.name, rules.task("0").chance * 36) == ("Niño", 11)


def test_a_new_ladder_carries_the_settings_that_name_rungs():
    rules = house_rules(BASE + "ladder = [-1, 0, 3, 6, 9, 12, 15]")
    assert (rules.highest_trait, rules.starting_traits) == (12, (6, 3, 3, 3, 3, -1))


def test_house_rules_cannot_pass_for_an_edition():
    assert house_rules(BASE + 'name = "high-five"\nkarma = true').name == "high-five (house rules)"


def test_the_reference_marks_house_rules_as_not_the_designers():
    lines = reference.reference(house_rules(BASE + "karma = true"))[2].lines
    assert lines and all(line.endswith(reference.OURS) for line in lines)


def test_format_1_still_opens():
    rules = house_rules((RELEASED / "house-rules-1.toml").read_bytes())
    assert rules.doubles == ("plain",) * 4 + ("fail", "plain")
    assert (rules.ladder, rules.dodges, rules.health) == ((-2, 0, 2, 4, 6, 8, 10, 12, 16), 2, 8)


values = st.recursive(
    st.integers(-3, 17) | st.booleans() | st.sampled_from(["plain", "fail", "stars", "x", "5"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("1569a"), inner),
    max_leaves=6,
)
ladders = st.sets(st.integers(1, 25), min_size=1).map(lambda rungs: [-2, 0, *sorted(rungs)])


@given(
    st.sampled_from(editions()),
    st.dictionaries(st.sampled_from(settings.KEYS), values, max_size=2),
    st.none() | ladders,
)
def test_any_keys_give_rules_that_write_back_or_our_error(base, keys, ladder):
    try:
        rules = extend({"extends": base.name} | ({"ladder": ladder} if ladder else {}) | keys)
    except RulesError as error:
        assert any(key in str(error) for key in settings.KEYS)
    else:
        assert house_rules(settings.dump(changes_of(rules))) == rules
        assert reference.reference(rules)


@given(st.binary() | st.text().map(lambda text: BASE + text))
def test_any_file_gives_rules_or_our_error(data):
    try:
        assert 0 in house_rules(data).ladder
    except HighFiveError as error:
        assert str(error)


def test_editions_are_found_however_they_are_typed():
    assert edition("Five by Five 2014").name == "five-by-five-2014"
    assert [extend(changes_of(rules)) for rules in editions()] == editions()
