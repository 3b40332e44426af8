"""Scripts that build the extension, the tables and the pictures."""
