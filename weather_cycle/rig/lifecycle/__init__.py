"""How a scene gets its weather, keeps it up to date, and loses it again."""
