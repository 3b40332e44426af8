"""Rain and snow, and what shelters a place from them."""
