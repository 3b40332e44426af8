"""Option values as people type them."""

import re
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from ..core.control import Value
from ..core.controls import parse_control
from ..core.errors import InputError
from ..core.timeline.places import parse_coordinates
from ..core.timeline.typed_times import parse_date, parse_hour

Item = TypeVar("Item")

CHUNK_FRAMES, SKY_WIDTH_PX, DOME_COUNT = 10, 2048, 4  # defaults
MAX_FRAMES = 200_000
MAX_SAMPLES = 65_536
MAX_COUNT = 100  # of local workers, and of frames in a chunk
MAX_DOMES = 16  # textures that every graphics card can bind
STUDY_HOURS = (9.0, 12.0, 15.0)
MAX_DATES, MAX_HOURS, MAX_SPAN_M = 4, 15, 20_000  # the sequencer has a channel for each tile
SIDE_LIMITS_PX = (4, 16_384)  # Blender's least, and H.264's most


def place(text: str) -> dict[str, Value]:
    latitude, longitude = parse_coordinates(text)
    return {"latitude": latitude, "longitude": longitude}


def local_date(text: str) -> dict[str, Value]:
    day = parse_date(text)
    return {"year": day.year, "month": day.month, "day": day.day}


def dates(text: str) -> tuple[date, ...]:
    return _few(text, parse_date, MAX_DATES)


def hours(text: str) -> tuple[float, ...]:
    return _few(text, parse_hour, MAX_HOURS)


def span_m(text: str) -> float:
    return _count(text, MAX_SPAN_M)


def _few(text: str, read: Callable[[str], Item], most: int) -> tuple[Item, ...]:
    if len(items := tuple(dict.fromkeys(map(read, text.split(","))))) > most:
        raise InputError(f"A study takes at most {most} of these, not {len(items)}.")
    return items


def time_zone(text: str) -> dict[str, Value]:
    return {"time_zone": parse_control("time_zone", text)}


def assignment(text: str) -> dict[str, Value]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not CONTROL=VALUE, such as weather=1.5.")
    return {name.strip(): parse_control(name.strip(), value)}


def bearing_deg(text: str) -> float:
    return float(parse_control("north", text))  # type: ignore[arg-type]


def frame_count(text: str) -> int:
    return _count(text, MAX_FRAMES)


def sample_count(text: str) -> int:
    return _count(text, MAX_SAMPLES)


def small_count(text: str) -> int:
    return _count(text, MAX_COUNT)


def dome_count(text: str) -> int:
    return _count(text, MAX_DOMES)


def panorama_width_px(text: str) -> int:
    width = _count(text, SIDE_LIMITS_PX[1])
    if width < 16 or width % 4:
        raise InputError(f"A panorama's width is at least 16 and divides by 4, not {width}.")
    return width


def address(text: str) -> str:
    if not re.fullmatch(r"(\w+://)?\S+:\d{1,5}", text.strip()):
        raise InputError(f"{text!r} is not a scheduler's address, such as tcp://farm:8786.")
    return text.strip()


def frame_list(text: str) -> tuple[int, ...]:
    """Frames in the order given, each once."""
    frames: dict[int, None] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)
        if not match:
            raise InputError(f"{text!r} is not a list of frames such as 1,5,10-20.")
        first, last = int(match[1]), int(match[2] or match[1])
        if last < first:
            raise InputError(f"The range {part.strip()} runs backwards. Write {last}-{first}.")
        if len(frames) + last - first >= MAX_FRAMES:
            raise InputError(f"That is more than the limit of {MAX_FRAMES:,} frames.")
        frames |= dict.fromkeys(range(first, last + 1))
    return tuple(frames)


def resolution_px(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})", text.strip())
    if not match:
        raise InputError(f"{text!r} is not WIDTHxHEIGHT in pixels, such as 1920x1080.")
    size_px = int(match[1]), int(match[2])
    check_size(size_px)
    return size_px


def check_size(size_px: tuple[int, int]) -> None:
    least, most = SIDE_LIMITS_PX
    if not all(least <= side <= most for side in size_px):
        raise InputError(
            f"Each side of a frame is {least} to {most:,} pixels, not {size_px[0]}x{size_px[1]}."
        )


def _count(text: str, most: int) -> int:
    if not re.fullmatch(r"\d{1,9}", text.strip()) or not 1 <= int(text) <= most:
        raise InputError(f"{text!r} is not a whole number from 1 to {most:,}.")
    return int(text)
