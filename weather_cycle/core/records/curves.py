"""Records as curves of the controls over world time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..controls import CONTROLS
from ..timeline import weather
from ..timeline.clock import HOUR_S
from .record import MEASURES, TRACE_MM, Log, Record

_EASE_S = 600.0  # the longest that rain or thunder takes to reach a new level
_LEAD_S = 900.0  # how long before its report an airport's weather is taken to begin
_JOINED = 1.5  # periods between two records, past which there is a gap
_FAR_S = 6 * HOUR_S  # from the nearest measurement, past which a value is assumed
_CEILINGS_M = (10_000.0, 16_093.0)  # airports report nothing farther than 10 km or 10 miles
_TRACE_MM_H = 0.1
_FOG_M = 500.0
_SNOWING_C = -2.0


class Curve(NamedTuple):
    """Straight between its points, and level beyond them."""

    times: Array
    values: Array

    def __call__(self, times: Array) -> Array:
        return np.asarray(np.interp(times, self.times, self.values))


class _Spell(NamedTuple):
    end_s: float
    mm_h: float = 0.0
    flashes_a_minute: float = 0.0


def control_curves(
    records: Sequence[Record], log: Log, shot: Array, notes: list[str]
) -> dict[str, Curve]:
    """`records` are in order of time. `shot` marks those that the notes should speak of."""
    times_s = np.array([record.time_s for record in records])
    ends_s, rates_mm_h, flashes = np.array(list(_spells(records, log))).T
    rain = _stepped(ends_s, rates_mm_h)
    curves = {"precipitation_mm_h": rain, "thunder": _stepped(ends_s, flashes)}
    rate_mm_h = rain(times_s)
    snowing, foggy = (np.array([k in r.present.kinds for r in records]) for k in ("snow", "fog"))

    def measured(name: str, assumed: Array, how: str) -> Curve:
        values = np.array([getattr(record, name) for record in records], float)
        known = ~np.isnan(values)
        far = _distance_s(times_s, times_s[known]) > _FAR_S
        if (far & shot).any():
            notes.append(f"No {MEASURES[name][0]} is recorded for these hours, so it is {how}.")
        return Curve(times_s[known | far], np.where(known, values, assumed)[known | far])

    def usual(control: str) -> Array:
        return np.full(len(records), CONTROLS[control].default)

    coded = np.array([record.present.cloud_cover for record in records], float)
    stormy = (rate_mm_h > 0) | (curves["thunder"](times_s) > 0) | foggy
    # Rain fills the hour before its record, so the cloud is there by the record before.
    stormy[:-1] |= rate_mm_h[1:] > 0
    guessed = np.where(stormy, np.fmax(coded, 0.8), coded)
    guessed = np.where(np.isnan(coded), np.where(stormy, 1.0, usual("cloud_cover")), guessed)
    curves["cloud_cover"] = measured("cloud_cover", guessed, "judged from the codes and the rain")
    wind_m_s, from_deg = usual("wind_m_s"), usual("wind_direction")
    curves["wind_m_s"] = measured("wind_speed_m_s", wind_m_s, f"{wind_m_s[0]:g} m/s")
    turning = measured("wind_from_deg", from_deg, f"{from_deg[0]:g}°")
    curves["wind_direction"] = turning._replace(values=np.unwrap(turning.values, period=360))
    air_c = np.full(len(records), _SNOWING_C) if snowing[shot].any() else usual("temperature")
    curves["temperature"] = measured("temperature_c", air_c, f"{air_c[0]:g} °C")
    snow = weather.snow_share(curves["temperature"](times_s))
    open_m = weather.visibility_m(0.0, rate_mm_h, snow, 0.0)
    seen = measured("visibility_m", np.where(foggy, _FOG_M, open_m), "judged from rain and fog")
    if log.from_airport or log.has_ceiling:
        capped = np.isclose(seen.values[:, None], _CEILINGS_M, rtol=0.011).any(axis=1)
        beyond_m = np.maximum(seen.values, Curve(times_s, open_m)(seen.times))
        seen = seen._replace(values=np.where(capped, beyond_m, seen.values))
    curves["visibility_m"] = seen
    notes += _rain_notes([r for r, near in zip(records, shot, strict=True) if near], snow[shot])
    return {
        name: curve._replace(values=np.clip(curve.values, *CONTROLS[name].limits))
        for name, curve in curves.items()
    }


def _spells(records: Sequence[Record], log: Log) -> Iterator[_Spell]:
    """Stretches of steady rain and thunder, each from the end of the one before."""
    before: Record | None = None
    for record in records:
        if before is None or record.time_s - before.time_s > _JOINED * log.period_s:
            start_s = record.time_s - log.period_s
            if before is not None:
                yield _Spell(start_s)  # a gap is dry
            before = record._replace(time_s=start_s)
        span_s = record.time_s - before.time_s
        if log.from_airport:
            early_s = record.time_s - min(span_s / 2, _LEAD_S)
            # A gauge that stayed empty shows that the last report's rain had stopped.
            rate_mm_h = 0.0 if record.fallen_mm == 0 else _rate_mm_h(record, span_s, before)
            yield _Spell(early_s, rate_mm_h, before.present.flashes_a_minute)
        rate_mm_h = _rate_mm_h(record, span_s, record)
        yield _Spell(record.time_s, rate_mm_h, record.present.flashes_a_minute)
        before = record


def _rate_mm_h(record: Record, span_s: float, coded: Record) -> float:
    """The gauge decides. The code stands in for a missing one, or for too little to measure."""
    if record.fallen_mm is None:
        return coded.present.typical_mm_h
    if record.fallen_mm > 2 * TRACE_MM:
        return record.fallen_mm * HOUR_S / span_s
    is_falling = "rain" in coded.present.kinds or "snow" in coded.present.kinds
    return _TRACE_MM_H if is_falling else 0.0


def _stepped(ends_s: Array, levels: Array) -> Curve:
    """Each level holds up to its end, and then gives way to the next."""
    changes = np.append(levels[1:] != levels[:-1], True)
    ends_s, levels = ends_s[changes], levels[changes]
    reached_s = ends_s[:-1] + np.minimum(np.diff(ends_s) / 6, _EASE_S)
    times_s = np.append(np.column_stack([ends_s[:-1], reached_s]), ends_s[-1])
    return Curve(times_s, np.repeat(levels, 2)[1:])


def _distance_s(times_s: Array, others_s: Array) -> Array:
    bounded_s = np.concatenate([[-np.inf], others_s, [np.inf]])
    after = np.searchsorted(bounded_s, times_s)
    return np.asarray(np.minimum(bounded_s[after] - times_s, times_s - bounded_s[after - 1]))


def _rain_notes(records: Sequence[Record], snow_shares: Array) -> list[str]:
    notes = []
    unmeasured = [record for record in records if record.fallen_mm is None]
    if any(record.present.typical_mm_h for record in unmeasured):
        notes.append(
            "Where no amount is recorded, rain and snow have the usual rate of their code."
        )
    elif len(unmeasured) == len(records):
        notes.append("No precipitation is recorded for these hours, so they are dry.")
    for record, share in zip(records, snow_shares, strict=True):
        kinds = {"rain", "snow"}.intersection(record.present.kinds)
        if kinds == {"rain" if share > 0.5 else "snow"}:
            shown = "snow" if share > 0.5 else "rain"
            return [*notes, f"Some recorded {kinds.pop()} shows as {shown}: temperature decides."]
    return notes
