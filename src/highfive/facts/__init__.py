"""What can happen in a game, as records. `wording` puts them into English.

Facts are stored in campaigns and exports. A new field needs a default.
"""

import operator
from functools import reduce
from typing import TYPE_CHECKING, TypeAlias

from highfive.facts import cast, fights, prep, rolls, story, table
from highfive.facts.base import Fact

_GROUPS = (
    rolls.RollFact,
    fights.FightFact,
    cast.CastFact,
    story.StoryFact,
    prep.PrepFact,
    table.TableFact,
)
FACT_TYPES: list[type[Fact]] = [kind for group in _GROUPS for kind in group.__subclasses__()]

# msgspec needs the union of them all to decode one.
if TYPE_CHECKING:
    AnyFact: TypeAlias = Fact
else:
    AnyFact = reduce(operator.or_, FACT_TYPES)
