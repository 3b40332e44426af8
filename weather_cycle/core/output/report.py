"""What a batch tells the Blender that started it: a line of JSON for each event."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path

REPORT_VARIABLE = "WEATHER_CYCLE_REPORT"  # in the batch's environment: the file to add to


def report(**event: str | float | None) -> None:
    """`note`, or any of the other fields of `Report`."""
    if path := os.environ.get(REPORT_VARIABLE):
        with Path(path).open("a", encoding="ascii") as file:
            print(json.dumps(event), file=file)


@dataclass
class Report:
    """The events so far."""

    path: Path
    frames_done: int = 0
    frame_count: int = 0
    left_s: float | None = None  # unknown until a frame is done
    error: str = ""
    notes: list[str] = field(default_factory=list)
    _read_bytes: int = 0

    def read_on(self) -> None:
        with self.path.open("rb") as file:
            file.seek(self._read_bytes)
            *lines, unfinished = file.read().split(b"\n")
            self._read_bytes = file.tell() - len(unfinished)
        for event in map(json.loads, lines):
            if "note" in event:
                self.notes.append(event["note"])
            else:
                vars(self).update(event)
