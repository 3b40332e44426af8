"""Speed, measured by hand: `python -m benchmarks.NAME` from the checkout."""
