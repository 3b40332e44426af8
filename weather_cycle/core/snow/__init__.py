"""Deep snow: the blanket on the ground, and the caps on what stands in it."""
