"""Adventures: the Markdown that a GM prepares, to and from records."""
