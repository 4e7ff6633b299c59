"""Characters to and from the files that people keep."""
