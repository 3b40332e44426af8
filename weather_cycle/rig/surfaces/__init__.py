"""Users' materials in the weather."""
