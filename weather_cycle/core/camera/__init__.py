"""The grade and the lens."""
