"""The sun, the moon, the stars and the clear sky, and the light that they give."""
