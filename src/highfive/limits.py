"""Limits on what is read. docs/limits.md lists them, and a test keeps the two in step."""

SHEET_BYTES = 2_000_000
SHEET_LINES = 60_000
CHARACTERS = 5_000
TRAITS = 200
NOTES = 500
NAME = 200
TEXT = 4_000
HEALTH = 9_999
GEAR = 99
POINTS = 9_999
RATING = 200
RULES_BYTES = 64_000
