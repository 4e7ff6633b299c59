"""Building the double-click program, and checking what was built. See docs/building.md."""
