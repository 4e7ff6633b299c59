"""Reading the log: as one seat has it, as an evening's story, and as a file."""
