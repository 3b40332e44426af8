"""Deep snow, tracks and icicles in the scene."""
