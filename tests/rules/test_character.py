import pytest

from highfive import AmbiguousError, Character, IllegalError, Trait, edition, raise_trait

HERO = Character(
    "Zoë",
    tuple(
        Trait(name, target)
        for name, target in {
            "Martial Arts": 6,
            "Thieves’ Cant": 4,
            "Déjà Vu": 2,
            "Swordplay": 8,
            "Swimming": -2,
            "Dodge": 4,
        }.items()
    ),
    uses={"attack": "Swordplay"},
    xp=10,
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("martial arts", "Martial Arts"),
        ("Art", "Martial Arts"),
        ("thieves' cant", "Thieves’ Cant"),
        ("THIEVES CANT", "Thieves’ Cant"),
        ("deja", "Déjà Vu"),
        ("attack", "Swordplay"),
        ("defence", "Dodge"),
    ],
)
def test_a_trait_is_found_as_people_type_it(typed, found):
    assert HERO.trait(typed).name == found


def test_the_middle_of_a_word_is_no_match():
    assert (HERO.trait("play"), HERO.target("play")) == (None, 0)


def test_several_matches_are_listed():
    with pytest.raises(AmbiguousError, match="Swordplay and Swimming"):
        HERO.trait("sw")


def test_raising_costs_the_new_target():
    raised = raise_trait(edition(), HERO, "thieves cant")
    assert (raised.target("Thieves"), raised.xp) == (6, 4)
    learnt = raise_trait(edition(), raised, "Art")
    assert (learnt.named("Art").target, learnt.target("Martial"), learnt.xp) == (2, 6, 2)


@pytest.mark.parametrize(
    ("rules", "targets", "xp", "cause"),
    [
        ("high-five", [-2], 99, "weakness"),
        ("high-five", [10], 99, "as high as"),
        ("high-five-classic", [15], 99, "as high as"),
        ("high-five", [4], 5, "costs 6 XP"),
        ("five-by-five", [10, 12, 12], 99, "at most 2 traits at 12"),
        ("five-by-five", [12, 16], 99, "at most 1 trait at 16"),
    ],
)
def test_what_cannot_be_raised(rules, targets, xp, cause):
    hero = Character("A", tuple(Trait(f"T{n}", target) for n, target in enumerate(targets)), xp=xp)
    with pytest.raises(IllegalError, match=cause):
        raise_trait(edition(rules), hero, "T0")
