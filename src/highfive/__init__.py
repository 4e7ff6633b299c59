"""Jeff Moore's High Five and Five by Five, as a library. Unofficial.

The names in `__all__` are the public ones, and docs/library.md describes them. Each is imported
when first used, so that a single roll does not wait for the solver or the sheet reader.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

_MODULE_OF = {
    "AmbiguousError": "errors",
    "HighFiveError": "errors",
    "IllegalError": "errors",
    "LimitError": "errors",
    "RatingError": "errors",
    "RulesError": "errors",
    "SheetError": "errors",
    "NarratedStep": "narration",
    "Narration": "narration",
    "narrate": "narration",
    "Advice": "odds.advice",
    "Change": "odds.advice",
    "advise": "odds.advice",
    "Balance": "odds.balance",
    "balance": "odds.balance",
    "comparison_chart": "odds.charts",
    "ladder_chart": "odds.charts",
    "lengths_chart": "odds.charts",
    "results_chart": "odds.charts",
    "values_chart": "odds.charts",
    "Comparison": "odds.compare",
    "RungChange": "odds.compare",
    "compare": "odds.compare",
    "group_chance": "odds.exact",
    "opposed_odds": "odds.exact",
    "scene_chance": "odds.exact",
    "FightOdds": "odds.fights",
    "fight_odds": "odds.fights",
    "Order": "odds.orders",
    "chart_png": "odds.png",
    "Sized": "odds.sizing",
    "invent_fight": "odds.sizing",
    "resize": "odds.sizing",
    "Values": "odds.values",
    "values": "odds.values",
    "print_adventure": "printing.adventures",
    "print_page": "printing.sheets",
    "publish": "publishing.page",
    "raise_trait": "rules.advance",
    "Character": "rules.character",
    "Trait": "rules.character",
    "Dice": "rules.dice",
    "Edition": "rules.edition",
    "Task": "rules.edition",
    "edition": "rules.edition",
    "editions": "rules.edition",
    "house_rules": "rules.edition",
    "Fight": "rules.fight",
    "Fighter": "rules.fight",
    "Step": "rules.fight",
    "HiLo": "rules.hilo",
    "OracleAnswer": "rules.oracle",
    "consult": "rules.oracle",
    "PlainDice": "rules.plain_dice",
    "Scene": "rules.scene",
    "Roll": "rules.task",
    "oppose": "rules.task",
    "Adventure": "adventures.records",
    "Encounter": "adventures.records",
    "RandomTable": "adventures.records",
    "parse_adventure": "adventures.read",
    "read_adventure": "adventures.read",
    "write_adventure": "adventures.write",
    "random_hero": "material.heroes",
    "parse_sheet": "sheets.read",
    "read_sheet": "sheets.read",
    "Sheet": "sheets.sheet",
    "write_sheet": "sheets.write",
}
__all__ = sorted(_MODULE_OF)

if TYPE_CHECKING:
    # The same names for editors and type checkers, to which `X as X` means "exported".
    from highfive.adventures.read import parse_adventure as parse_adventure
    from highfive.adventures.read import read_adventure as read_adventure
    from highfive.adventures.records import Adventure as Adventure
    from highfive.adventures.records import Encounter as Encounter
    from highfive.adventures.records import RandomTable as RandomTable
    from highfive.adventures.write import write_adventure as write_adventure
    from highfive.errors import AmbiguousError as AmbiguousError
    from highfive.errors import HighFiveError as HighFiveError
    from highfive.errors import IllegalError as IllegalError
    from highfive.errors import LimitError as LimitError
    from highfive.errors import RatingError as RatingError
    from highfive.errors import RulesError as RulesError
    from highfive.errors import SheetError as SheetError
    from highfive.material.heroes import random_hero as random_hero
    from highfive.narration import NarratedStep as NarratedStep
    from highfive.narration import Narration as Narration
    from highfive.narration import narrate as narrate
    from highfive.odds.advice import Advice as Advice
    from highfive.odds.advice import Change as Change
    from highfive.odds.advice import advise as advise
    from highfive.odds.balance import Balance as Balance
    from highfive.odds.balance import balance as balance
    from highfive.odds.charts import comparison_chart as comparison_chart
    from highfive.odds.charts import ladder_chart as ladder_chart
    from highfive.odds.charts import lengths_chart as lengths_chart
    from highfive.odds.charts import results_chart as results_chart
    from highfive.odds.charts import values_chart as values_chart
    from highfive.odds.compare import Comparison as Comparison
    from highfive.odds.compare import RungChange as RungChange
    from highfive.odds.compare import compare as compare
    from highfive.odds.exact import group_chance as group_chance
    from highfive.odds.exact import opposed_odds as opposed_odds
    from highfive.odds.exact import scene_chance as scene_chance
    from highfive.odds.fights import FightOdds as FightOdds
    from highfive.odds.fights import fight_odds as fight_odds
    from highfive.odds.orders import Order as Order
    from highfive.odds.png import chart_png as chart_png
    from highfive.odds.sizing import Sized as Sized
    from highfive.odds.sizing import invent_fight as invent_fight
    from highfive.odds.sizing import resize as resize
    from highfive.odds.values import Values as Values
    from highfive.odds.values import values as values
    from highfive.printing.adventures import print_adventure as print_adventure
    from highfive.printing.sheets import print_page as print_page
    from highfive.publishing.page import publish as publish
    from highfive.rules.advance import raise_trait as raise_trait
    from highfive.rules.character import Character as Character
    from highfive.rules.character import Trait as Trait
    from highfive.rules.dice import Dice as Dice
    from highfive.rules.edition import Edition as Edition
    from highfive.rules.edition import Task as Task
    from highfive.rules.edition import edition as edition
    from highfive.rules.edition import editions as editions
    from highfive.rules.edition import house_rules as house_rules
    from highfive.rules.fight import Fight as Fight
    from highfive.rules.fight import Fighter as Fighter
    from highfive.rules.fight import Step as Step
    from highfive.rules.hilo import HiLo as HiLo
    from highfive.rules.oracle import OracleAnswer as OracleAnswer
    from highfive.rules.oracle import consult as consult
    from highfive.rules.plain_dice import PlainDice as PlainDice
    from highfive.rules.scene import Scene as Scene
    from highfive.rules.task import Roll as Roll
    from highfive.rules.task import oppose as oppose
    from highfive.sheets.read import parse_sheet as parse_sheet
    from highfive.sheets.read import read_sheet as read_sheet
    from highfive.sheets.sheet import Sheet as Sheet
    from highfive.sheets.write import write_sheet as write_sheet
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'highfive' has no attribute {name!r}")
        found = getattr(import_module(f"highfive.{_MODULE_OF[name]}"), name)
        globals()[name] = found
        return found

    def __dir__() -> list[str]:
        return list(__all__)
