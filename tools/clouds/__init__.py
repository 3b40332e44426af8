"""The scripts that make the clouds' shapes, fit their light and test their looks."""
