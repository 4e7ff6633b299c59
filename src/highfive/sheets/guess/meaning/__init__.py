"""The second stage: what each line says, whoever it may be about.

`lines` holds the rules for one line, and `joins` those that need its neighbours.
"""
