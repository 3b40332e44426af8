"""From keys, drivers and cues to the channels, live or baked."""
