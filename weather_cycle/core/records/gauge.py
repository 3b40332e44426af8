"""Airport reports into records. The rain gauge is emptied at each routine report."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from ..timeline.clock import DAY_S, HOUR_S
from .metar_report import Report
from .record import TRACE_MM, Record

_SCHEDULE_S = 30 * DAY_S  # stations change their minute over the years
_SHORTEST_S = 300.0  # over less, one tip of the bucket would pass for a cloudburst


def airport_records(
    reports: Mapping[float, Report], unscheduled_s: Collection[float], notes: list[str]
) -> list[Record]:
    """`reports` by their world time; `unscheduled_s` are those known not to be routine."""
    times_s = sorted(reports)
    has_gauge = any(report.gauge_mm for report in reports.values()) or not any(
        report.present.typical_mm_h for report in reports.values()
    )
    if not has_gauge and any(report.gauge_mm == 0 for report in reports.values()):
        notes.append("The amounts are 0 even while rain or snow is reported, so they are left out.")
    records = []
    for end_s, hour_s in _gauge_hours(times_s, unscheduled_s):
        hour = [reports[time_s] for time_s in hour_s]
        amounts = _amounts_mm(end_s, hour_s, hour) if has_gauge else [None] * len(hour)
        for time_s, report, fallen_mm in zip(hour_s, hour, amounts, strict=True):
            is_total = has_gauge and time_s == end_s and time_s not in unscheduled_s
            records.append(
                Record(
                    time_s,
                    report.cloud_cover,
                    report.gauge_mm if is_total else None,
                    report.wind_speed_m_s,
                    None if report.wind_speed_m_s == 0 else report.wind_from_deg,
                    report.temperature_c,
                    report.visibility_m,
                    report.present,
                    fallen_mm,
                )
            )
    return records


def _gauge_hours(
    times_s: Sequence[float], unscheduled_s: Collection[float]
) -> Iterator[tuple[float, list[float]]]:
    """Each instant at which the gauge was emptied, with the reports that led up to it."""

    def schedule(time_s: float) -> int:  # a short last stretch joins the one before
        return int(min(time_s - times_s[0], span_s - _SCHEDULE_S) // _SCHEDULE_S)

    span_s = max(times_s[-1] - times_s[0], _SCHEDULE_S)
    counts: dict[int, Counter[float]] = defaultdict(Counter)
    for time_s in times_s:
        counts[schedule(time_s)][time_s % HOUR_S] += time_s not in unscheduled_s
    past_hour_s = {stretch: _routine_s(count) for stretch, count in counts.items()}
    hours = groupby(times_s, lambda at_s: at_s + (past_hour_s[schedule(at_s)] - at_s) % HOUR_S)
    return ((end_s, list(hour_s)) for end_s, hour_s in hours)


def _routine_s(counts: Counter[float]) -> float:
    """The commonest minute. Five-minute reports are as common, but fall on round minutes."""
    enough = 0.7 * max(counts.values())
    common_s = (past_s for past_s, count in counts.items() if count >= enough)
    return max(common_s, key=lambda past_s: (past_s >= 3000 and past_s % 300 != 0, past_s))


def _amounts_mm(
    end_s: float, times_s: Sequence[float], reports: Sequence[Report]
) -> list[float | None]:
    """What fell before each report, from the running totals of one hour."""
    if len(reports) == 1:
        return [reports[0].gauge_mm]
    totals_mm: dict[float, float] = {}
    later_s, later_mm = np.inf, np.inf
    for index in reversed(range(len(reports))):
        gauge_mm = reports[index].gauge_mm
        if gauge_mm is None and totals_mm:
            so_far = reports[: index + 1]
            gauge_mm = None if any(r.present.typical_mm_h or r.gauge_mm for r in so_far) else 0.0
        if gauge_mm is not None and later_s - times_s[index] >= _SHORTEST_S:
            later_s, later_mm = times_s[index], min(max(gauge_mm, 0.0), later_mm)
            totals_mm[later_s] = later_mm
    totals_mm[end_s - HOUR_S] = 0.0
    known_s = sorted(totals_mm)
    running_mm = np.interp(times_s, known_s, [totals_mm[time_s] for time_s in known_s])
    steps_mm = np.diff(running_mm, prepend=0.0)
    # A gauge that has begun to fill and then stands still cannot rule out a trace.
    steps_mm = np.where(running_mm > 0, np.maximum(steps_mm, TRACE_MM), 0.0)
    return [
        step_mm if time_s <= known_s[-1] else None
        for time_s, step_mm in zip(times_s, steps_mm.tolist(), strict=True)
    ]
