"""What the wind moves."""
