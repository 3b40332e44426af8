"""Logs of one place at different steps, as one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..timeline.clock import HOUR_S
from .record import Log, Present, Record

_BLENDED = ("cloud_cover", "wind_speed_m_s", "temperature_c", "visibility_m", "snow_depth_m")
_HELD = ("precip_mm_h", "wind_from_deg", "present")  # through the step that ends at each record
_MOST_RECORDS = 5_000_000


def merged(logs: Sequence[Log]) -> Log:
    """At the finest step. Each measure comes from the finest log that has it then."""
    logs = sorted(logs, key=lambda log: log.period_s)
    if len(logs) == 1:
        return logs[0]
    step_s = logs[0].period_s
    if sum(len(log.records) * log.period_s / step_s for log in logs) > _MOST_RECORDS:
        raise InputError(
            f"Its blocks come to over {_MOST_RECORDS:,} records. Download fewer years."
        )
    fields: dict[float, dict[str, Any]] = {}
    for log in reversed(logs):
        for before, record in zip([None, *log.records], log.records, strict=False):
            is_joined = before is not None and record.time_s - before.time_s <= log.period_s
            for back_s in np.arange(0, log.period_s if is_joined else step_s, step_s).tolist():
                known = _between(before or record, record, back_s / log.period_s)
                fields.setdefault(record.time_s - back_s, {}).update(known)
    records = [Record(time_s, **known) for time_s, known in sorted(fields.items())]
    records = [
        each._replace(fallen_mm=each.precip_mm_h and each.precip_mm_h * step_s / HOUR_S)
        for each in records
    ]
    notes = dict.fromkeys(note for log in logs for note in log.notes)
    return replace(logs[0], records=records, notes=list(notes))


def _between(before: Record, record: Record, share_back: float) -> dict[str, Any]:
    """The measures that are known."""
    known = {name: getattr(record, name) for name in (*_BLENDED, *_HELD)}
    known = {name: value for name, value in known.items() if value not in (None, Present())}
    for name in known.keys() & _BLENDED:
        if (earlier := getattr(before, name)) is not None:
            known[name] += (earlier - known[name]) * share_back
    return known
