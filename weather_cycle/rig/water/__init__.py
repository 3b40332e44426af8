"""Water that users add. It is their work, so Remove Weather leaves it in the scene."""
