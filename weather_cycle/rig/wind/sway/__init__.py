"""Making users' plants sway, and stilling them again."""
