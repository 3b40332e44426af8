"""`python -m weather_cycle.batch` is the `weather-cycle` command."""

from .cli import main

main()
