"""The controls of the sound track."""

from ..control import Control

# What each layer holds.
LAYERS = {
    "rain": "the rain",
    "wind": "the wind",
    "thunder": "the thunder",
    "day": "the birds and the daytime air",
    "night": "the crickets and the night air",
}

_GAIN_LIMITS = ((0, 10), (0, 2))

SOUND = {
    "sound": Control(
        "Sound in Videos", True, "Give a time-lapse's video a sound track", keyable=False
    ),
    "sound_gain": Control("Sound Gain", 1.0, "Multiplies every layer of the sound", *_GAIN_LIMITS),
    **{
        f"sound_{layer}_gain": Control(
            f"{layer.title()} Sound Gain", 1.0, f"Multiplies the sound of {what}", *_GAIN_LIMITS
        )
        for layer, what in LAYERS.items()
    },
    **{
        f"sound_{layer}_file": Control(
            f"{layer.title()} Sound File",
            "",
            f"Your own recording, played in place of {what}",
            keyable=False,
            is_path=True,
        )
        for layer, what in LAYERS.items()
    },
}
