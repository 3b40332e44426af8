"""Real weather records as keys."""
