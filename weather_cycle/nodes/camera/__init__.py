"""The compositor's groups: drops on the lens, glare, the grade and LUTs."""
