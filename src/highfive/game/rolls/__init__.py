"""Every roll at the table, and what plays by itself afterwards."""
