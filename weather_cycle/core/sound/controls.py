"""The controls of the sound track."""

from ..control import Control

# Each layer's label, and what it holds.
LAYERS = {
    "rain": ("Rain", "the rain"),
    "wind": ("Wind", "the wind"),
    "thunder": ("Thunder", "the thunder"),
    "day": ("Day", "the birds and the daytime air"),
    "night": ("Night", "the crickets and the night air"),
}

_GAIN_LIMITS = ((0, 10), (0, 2))

SOUND = {
    "sound": Control(
        "In Batch Video", True, "Give the command line's MP4 a sound track", keyable=False
    ),
    "sound_gain": Control("Volume", 1.0, "Multiplies every layer of the sound", *_GAIN_LIMITS),
    **{
        f"sound_{layer}_gain": Control(label, 1.0, f"Multiplies the sound of {what}", *_GAIN_LIMITS)
        for layer, (label, what) in LAYERS.items()
    },
    **{
        f"sound_{layer}_file": Control(
            label, "", f"Your own recording, played in place of {what}", keyable=False, is_path=True
        )
        for layer, (label, what) in LAYERS.items()
    },
}
