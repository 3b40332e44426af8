"""Where, when and through what a photograph was taken."""

import math
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import exifread

from ..errors import InputError
from ..records.record import checked_place, offset_zone

FULL_FRAME_DIAGONAL_MM = math.hypot(36, 24)
_MM_IN_A_UNIT = {2: 25.4, 3: 10.0, 4: 1.0}
_ZONE_STEP_S = 900

Tags = Mapping[str, Any]


class Shot(NamedTuple):
    """None is what the photograph does not say."""

    local_time: datetime | None
    time_zone: str | None
    place: tuple[float, float] | None
    heading_deg: float | None
    is_magnetic: bool
    equivalent_mm: float | None  # on a full frame
    quarter_turns: int  # clockwise, to stand it upright


def read_exif(path: Path) -> Shot:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    with path.open("rb") as file:
        try:
            tags = exifread.process_file(file, details=False, extract_thumbnail=False)
        except Exception as error:  # the library has no one kind for a damaged file
            raise InputError(f"The EXIF of {path} is damaged: {error}") from None
    local_time = _time(_text(tags, "EXIF DateTimeOriginal"))
    shot = Shot(
        local_time,
        _text(tags, "EXIF OffsetTimeOriginal").strip(" :") or _zone_by_gps(tags, local_time),
        checked_place(_angle(tags, "Latitude", "S"), _angle(tags, "Longitude", "W")),
        _number(tags, "GPS GPSImgDirection"),
        _text(tags, "GPS GPSImgDirectionRef") == "M",
        _number(tags, "EXIF FocalLengthIn35mmFilm") or _equivalent_mm(tags),
        {3: 2, 6: 1, 8: 3}.get(round(_number(tags, "Image Orientation") or 1), 0),
    )
    if not (shot.local_time or shot.place or shot.equivalent_mm):
        raise InputError(f"{path} has no EXIF time, place or lens. Give the camera's own file.")
    return shot


def _text(tags: Tags, name: str) -> str:
    return str(tags.get(name, "")).strip()


def _numbers(tags: Tags, name: str) -> list[float]:
    """Cameras with no fix write 0/0."""
    with suppress(KeyError, TypeError, ValueError, ZeroDivisionError):
        return [float(each) for each in tags[name].values]
    return []


def _number(tags: Tags, name: str) -> float | None:
    return next(iter(_numbers(tags, name)), None)


def _sexagesimal(parts: list[float]) -> float:
    return sum(part / 60.0**place for place, part in enumerate(parts))


def _angle(tags: Tags, name: str, negative: str) -> float | None:
    parts, side = _numbers(tags, f"GPS GPS{name}"), _text(tags, f"GPS GPS{name}Ref")
    return _sexagesimal(parts) * (-1 if side == negative else 1) if parts and side else None


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y:%m:%d %H:%M:%S")
    return None


def _zone_by_gps(tags: Tags, local_time: datetime | None) -> str | None:
    day, clock = _time(f"{_text(tags, 'GPS GPSDate')} 00:00:00"), _numbers(tags, "GPS GPSTimeStamp")
    if not (local_time and day and clock):
        return None
    ahead_s = (local_time - day - timedelta(hours=_sexagesimal(clock))).total_seconds()
    with suppress(InputError):  # the camera's clock was never set
        return offset_zone(round(ahead_s / _ZONE_STEP_S) * _ZONE_STEP_S)
    return None


def _equivalent_mm(tags: Tags) -> float | None:
    names = ("FocalLength", "ExifImageWidth", "ExifImageLength", "FocalPlaneXResolution")
    focal_mm, width, height, density = (_number(tags, f"EXIF {name}") for name in names)
    if not (focal_mm and width and height and density):
        return None
    unit_mm = _MM_IN_A_UNIT.get(round(_number(tags, "EXIF FocalPlaneResolutionUnit") or 2), 25.4)
    return focal_mm * FULL_FRAME_DIAGONAL_MM / (math.hypot(width, height) / density * unit_mm)
