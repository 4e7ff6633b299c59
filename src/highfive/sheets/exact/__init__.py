"""The JSON, text and CSV that High Five itself writes, read by a grammar that never grows.

A writer leaves out quotes wherever the reader of its own day needs none, so what a later reader
learns must not reach these files. They have their own list of words, in `format_1`, and only text
in quotes is read as on any other sheet. A line that the writer could not have written was added by
a person, and is left for `guess`.

The writers check each name against this grammar, and quote or mark it if need be.
tests/data/written holds awkward files from the first release, and what that release read in them.
"""
