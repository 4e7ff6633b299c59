"""The characters at the table: adding and changing them, their names and their sheets."""
