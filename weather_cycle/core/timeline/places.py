"""Places: the zone database's cities, and coordinates as people paste them."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..errors import InputError

# Western China, the furthest from its sun outside the polar circles, is 3.1 hours off.
_MOST_ZONE_ERROR_H = 3.5
_POLAR_CIRCLE = 66.5
_LONGEST_TEXT = 2000
_IN_LINK = re.compile(
    r"(?:@|geo:|[?&](?:q|ll)=|map=\d+/)(-?[\d.]+)(?:,|%2C|/)(-?[\d.]+)", re.IGNORECASE
)
_TOKEN = re.compile(r"[NSEW]|[-+]?(?:\d+\.?\d*|\.\d+)|[,;/]")
_WORDS = {
    r"\b(LAT(ITUDE)?|LON(G(ITUDE)?)?|LNG)\b[:=]?|DEG(REES)?": " ",
    r"(N)ORTH|(S)OUTH|(E)AST|(W)EST": r"\1\2\3\4",
    "[\N{MINUS SIGN}\N{EN DASH}]": "-",
    "[()\\[\\]°\N{MASCULINE ORDINAL INDICATOR}:'\"\N{PRIME}\N{DOUBLE PRIME}]": " ",
    "[\N{RIGHT SINGLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]": " ",
}


class City(NamedTuple):
    zone: str
    name: str
    country: str
    latitude: float
    longitude: float


@cache
def cities() -> dict[str, City]:
    """By zone name, in the order of their own names."""
    countries = {code: name for code, name, *_ in _table("iso3166.tab")}
    found = (
        City(zone, zone.rpartition("/")[2].replace("_", " "), countries[code], *_iso_6709(place))
        for code, place, zone, *_ in _table("zone.tab")
    )
    return {city.zone: city for city in sorted(found, key=lambda city: city.name)}


def zone_warning(offset_h: float, latitude: float, longitude: float) -> str | None:
    """Usually a missing minus sign, or a zone left over from the last place."""
    error_h = abs((offset_h - longitude / 15 + 12) % 24 - 12)
    if error_h <= _MOST_ZONE_ERROR_H or abs(latitude) > _POLAR_CIRCLE:
        return None
    return f"The time zone is {error_h:.0f} hours from the sun at this longitude. West is negative."


def parse_coordinates(text: str) -> tuple[float, float]:
    """Latitude and longitude, from decimal degrees, minutes and seconds, or a map's link."""
    angles = _angles(text) if len(text) <= _LONGEST_TEXT else []
    if len(angles) == 2 and (angles[0][1] in {"E", "W"} or angles[1][1] in {"N", "S"}):
        angles.reverse()
    if len(angles) != 2 or angles[0][1] in {"E", "W"} or angles[1][1] in {"N", "S"}:
        raise InputError(
            f"{text[:60]!r} is not LAT,LON in degrees, such as 46.8,-71.2 or 46°48'N 71°12'W."
        )
    latitude, longitude = (angle for angle, _ in angles)
    for name, angle, most in (("latitude", latitude, 90), ("longitude", longitude, 180)):
        if abs(angle) > most:
            raise InputError(f"{name} runs from -{most} to {most}, not {angle:g}.")
    return latitude, longitude


def _angles(text: str) -> list[tuple[float, str]]:
    """Each with its compass letter, if it has one. None of them where the text is not angles."""
    link = _IN_LINK.search(text)
    plain = ";".join(link.groups()) if link else text.upper()
    if re.match(r"\W*(LON|LNG)", plain):  # labelled, and in the other order
        return _angles(re.sub(r"L[A-Z]+[:=]?", "", plain, count=1))[::-1]
    for pattern, replacement in _WORDS.items():
        plain = re.sub(pattern, replacement, plain)
    if "." not in plain and re.search(r"\d,\d.*[\s;/NSEW].*\d,\d", plain):  # decimal commas
        plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)
    if _TOKEN.sub("", plain).strip() or re.search(r"\.\d*\.", plain):
        return []
    tokens = _TOKEN.findall(plain)
    letters = [token for token in tokens if token.isalpha()]
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token in "NSEW,;/":
            groups.append([])
        else:
            groups[-1].append(token)
    groups = [group for group in groups if group]
    if len(groups) == 1 and len(groups[0]) % 2 == 0:
        half = len(groups[0]) // 2
        groups = [groups[0][:half], groups[0][half:]]
    if len(letters) not in (0, len(groups)):
        return []
    angles = []
    for (degrees, *parts), letter in zip(groups, letters or [""] * len(groups), strict=True):
        negative = degrees.startswith("-")
        if (
            len(parts) > 2
            or any(part[0] in "+-" or float(part) >= 60 for part in parts)
            or any("." in whole for whole in [degrees, *parts][:-1])
            or (negative and letter in {"N", "E"})
        ):
            return []
        size = sum(abs(float(part)) / 60**rank for rank, part in enumerate([degrees, *parts]))
        angles.append((-size if negative or letter in {"S", "W"} else size, letter))
    return angles


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _iso_6709(text: str) -> tuple[float, float]:
    """From +DDMM[SS]+DDDMM[SS]."""

    def degrees(part: str, digits: int) -> float:
        whole, rest = part[1 : 1 + digits], part[1 + digits :]
        size = int(whole) + int(rest[:2]) / 60 + int(rest[2:] or 0) / 3600
        return -size if part[0] == "-" else size

    half = len(text) // 2
    return degrees(text[:half], 2), degrees(text[half:], 3)
