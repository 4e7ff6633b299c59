"""Awkward things to print. This imports only the product, so it also runs under Pyodide."""

from highfive import Character, Trait, edition
from highfive.adventures.read import parse_adventure
from highfive.odds.values import adopting_natural_ladder
from highfive.printing.adventures import print_adventure
from highfive.printing.sheets import print_page
from highfive.rules.edition import extend
from highfive.sheets.read import ready_party

SENTENCE = "I once talked the harbour's oldest kraken out of eating the night ferry, number {}!"
HEROES = ready_party("fantasy-heroes").characters
FOES = ready_party("fantasy-foes").characters


def described(name, count, **fields):
    traits = (Trait(f"Talent {n}", 4, SENTENCE.format(n) * 2) for n in range(count))
    return Character(name, tuple(traits), **fields)


def changed(**keys):
    return extend({"extends": "high-five"} | keys)


def on_its_own_ladder(**keys):
    return changed(**keys | adopting_natural_ladder(changed(**keys)))


def everything(rules):
    return print_page(rules, [Character("Ann", (Trait("Leap", 0),))], blank=True, reference=True)


LONG_WORDS = Character(
    "Wolfeschlegelsteinhausen",
    (Trait("Donaudampfschifffahrtskunde", -2), *(Trait(f"Skill {n}", 10) for n in range(25))),
    uses={"attack": "Donaudampfschifffahrtskunde", "initiative": "Skill 1"},
)
WORDY = Character("Her Most Serene Highness " * 7, (Trait("Poise", 2),), "Wordy " * 30, 300)
RICH = Character("Croesus", health=40, weapon=-99, armor=99, karma=9999, xp=9999)
ADVENTURE = f"""# Heist
## The vault
> {SENTENCE.format(1)}

| Guard | Habit |
|---|---|
| Bartholomew | {SENTENCE.format(2) * 4} |

Foes:
- Quartermaster Wolfeschlegelsteinhausen x12: Attack ★★★★★, Defense ★★★★★, Health 30
"""
# Each page to print, and the most sheets of paper that it may take.
PAGES = {
    "awkward heroes": (print_page(edition("five-by-five-2014"), [LONG_WORDS, WORDY, RICH]), 3),
    "8 described traits": (print_page(edition(), [described("Bramble", 8)]), 1),
    "20 described traits": (print_page(edition(), [described("Bramble", 20)]), 2),
    "long notes": (print_page(edition(), [described("Ann", 2, notes=(SENTENCE * 9,) * 9)]), 3),
    "ready foes": (print_page(edition(), foes=FOES), 1),
    "a foe with 14": (print_page(edition(), foes=[*FOES, described("Hydra", 14), LONG_WORDS]), 3),
    "a foe with 30": (print_page(edition(), foes=[described("Hydra", 30)]), 3),
    "a deck": (
        print_page(edition(), foes=[described(f"Imp {'i' * n}", n) for n in range(1, 7)]),
        3,
    ),
    "stars to 20": (everything(changed(ladder=[-2, *range(0, 21, 2)], name="Long " * 30)), 3),
    "the largest dice": (everything(on_its_own_ladder(faces=list(range(81, 101)))), 5),
    "an adventure": (print_adventure(parse_adventure(ADVENTURE)), 3),
    "every rung to 40": (everything(changed(ladder=list(range(41)))), 4),
}
