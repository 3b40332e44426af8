"""What stamps the add-on's work in users' files."""

VERSION = "0.1.0"
FORMAT_VERSION = 1  # of .blend files and presets; raise it only together with a migration
OWNER_TAG = "weather_cycle_part"  # custom property on everything that the add-on creates
