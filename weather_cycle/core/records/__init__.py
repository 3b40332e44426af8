"""Real weather records: a reader for each format, and their replay as keys."""
