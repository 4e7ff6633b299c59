"""Exact odds of rolls and fights, a simulator for the rest, and what is built on them.

When everyone attacks the first enemy standing, a side's whole state is its *position*: how much of
its total health is gone. That only rises, which is what lets a fight be solved. Each module opens
with its method.

    attacks           How many throws hit or dodge, and what each amount of damage does
    volleys           How far all the attacks of one side's turn move the other side's position
    chain             Both sides' volleys, and where the rest of the current round leads
    solver, lengths   Who wins, who goes out, and in which round the fight ends
    bands, matrices   What `volleys` and `solver` do, in NumPy
    simulate, karma   The same answers from many runs, for random targets, large fights and Karma
    size, fights      Whether to solve, simulate or refuse, and the answer as `FightOdds`
    advice, orders    The fight solved again for each change to a hero, and each order of the foes
    lineup, sizing    The least change to some foes that makes a fight easy, fair or hard

Fractions are worked out as whole numbers over a common denominator, which is far quicker than
reducing after every operation. The same code runs on floats for a small fight, which then needs no
NumPy.

How a throw is judged and what damage does come from `rules`, through `attacks`. The shape of a
round does not, because `Fight` plays one roll at a time, which is far too slow for odds. So three
places each state the order of turns, who is attacked, and when a dodge is spent and comes back:

    for play          `rules.fight`
    for exact odds    `chain`, the modules that solve it, and `Attacks.stalled`
    for simulation    `simulate`

A change to the round must be made in all three. tests/odds/test_fights.py holds them together on
random rules, fighters and moments, but covers a new rule only once its `random_fight` uses it.
"""
