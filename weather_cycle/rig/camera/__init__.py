"""The grade and the lens, in the compositor."""
