"""Pages to print: sheets, references, adventures and their cards."""
