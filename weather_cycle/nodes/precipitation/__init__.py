"""What falls and splashes. Each particle is a function of its number and the time."""
