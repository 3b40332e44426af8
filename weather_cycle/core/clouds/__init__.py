"""Where the clouds are, and of what kind."""
