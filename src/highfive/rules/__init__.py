"""The games themselves. Nothing here has a clock, and dice are always passed in."""
