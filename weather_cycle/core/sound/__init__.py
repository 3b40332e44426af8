"""The sound track. Every layer is a function of time and the seed, so any stretch renders alone."""
