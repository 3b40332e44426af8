"""A column of dates and times."""

import re
from collections.abc import Sequence
from datetime import datetime

from ..controls import CONTROLS
from ..errors import InputError
from ..timeline.clock import to_datetime
from .table import Table

_EPOCH = datetime(1970, 1, 1)
_FIRST_YEAR, _LAST_YEAR = CONTROLS["year"].limits
_UNIX = re.compile(r"-?\d{9,10}(?:\.0*)?")
_RESAVED = re.compile(
    r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})"
    r"(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d))?\s*([AP]M)?)?",
    re.IGNORECASE,
)


def read_stamps(table: Table, column: int) -> list[datetime]:
    """They carry a zone only where the text does."""
    texts = table.texts(column)
    stamps = []
    day_first: bool | None = None
    for index, text in enumerate(texts):
        try:
            if _UNIX.fullmatch(text):
                stamp = to_datetime(float(text))
            elif text[4:5] == "-" and len(text) >= len("2020-07-10 18:51") and text[-1] != "M":
                stamp = datetime.fromisoformat(text)
            elif match := _RESAVED.fullmatch(text):
                if day_first is None and len(match[4]) == 4:
                    day_first = _is_day_first(texts)
                    if day_first is None:
                        raise table.fault(
                            index, column, "may be day first or month first. Write YYYY-MM-DD"
                        )
                stamp = _resaved(match, bool(day_first))
            else:
                raise ValueError(text)
            if not _FIRST_YEAR <= stamp.year <= _LAST_YEAR:
                raise ValueError(text)
        except InputError:
            raise
        except ValueError:
            raise table.fault(index, column, "is not a time such as 2020-07-10 18:51") from None
        stamps.append(stamp)
    return stamps


def seconds(stamp: datetime, offset_s: float = 0.0) -> float:
    """World time. `offset_s` is for a stamp with no zone of its own."""
    return stamp.timestamp() if stamp.tzinfo else (stamp - _EPOCH).total_seconds() - offset_s


def _is_day_first(texts: Sequence[str]) -> bool | None:
    """Only a day past the 12th settles it, or the dots that no month-first country writes."""
    for match in filter(None, map(_RESAVED.fullmatch, texts)):
        if len(match[4]) == 4:
            if match[2] == "." or int(match[1]) > 12:
                return True
            if int(match[3]) > 12:
                return False
    return None


def _resaved(match: re.Match[str], day_first: bool) -> datetime:
    first, second, third = (int(match[group]) for group in (1, 3, 4))
    hour, minute, second_s = (int(match[group] or 0) for group in (5, 6, 7))
    if match[8]:
        hour = hour % 12 + (12 if match[8].upper() == "PM" else 0)
    if len(match[1]) == 4:
        return datetime(first, second, third, hour, minute, second_s)
    month, day = (second, first) if day_first else (first, second)
    return datetime(third, month, day, hour, minute, second_s)
