"""Building the browser edition. docs/building.md describes it."""
