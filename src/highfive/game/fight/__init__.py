"""The table's fight."""
