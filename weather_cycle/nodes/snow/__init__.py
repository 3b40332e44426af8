"""Deep snow, tracks and icicles."""
