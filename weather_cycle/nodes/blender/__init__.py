"""What formulas need from the file: channels, tables and stamps."""
