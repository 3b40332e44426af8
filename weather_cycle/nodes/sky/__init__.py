"""The world, apart from its clouds. Directions are east, north and up."""
