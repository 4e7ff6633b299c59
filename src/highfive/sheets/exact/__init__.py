"""The text and CSV that High Five itself writes, read by a grammar that never grows.

A writer leaves out quotes wherever the reader of its own day needs none, so what a later reader
learns must not reach these files. So only text in quotes is read as on any other sheet, and
nothing else here uses the vocabulary. What a person has added is left for the rest of the reader.
"""
