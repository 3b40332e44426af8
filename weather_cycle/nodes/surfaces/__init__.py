"""What the weather does to materials, and the master shader."""
