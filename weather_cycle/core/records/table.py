"""Delimited text, as its producer wrote it or a spreadsheet saved it again."""

import csv
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import InputError
from .units import SAME, Unit, convert

_HEAD_CHARACTERS = 100_000
_DECIMAL_COMMA = re.compile(r"\d,(?:\d\d?|\d{4,})(?![\d.])|(?<!\d)0,\d")  # never thousands
_THOUSANDS_POINT = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_MISSING = frozenset(("", "m", "nan", "na", "n/a", "#n/a", "null", "none", "*", "-"))


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Sheet(NamedTuple):
    rows: list[Row]  # from the first header on, without empty rows and comments
    decimal_comma: bool


def key(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", name).lower())


def find_sheet(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The rows from the first line near the top whose cells pass as a header."""
    start = 0
    for skipped, line in enumerate(text[:_HEAD_CHARACTERS].split("\n", 100)[:100]):
        separator = max(",;\t", key=line.count)
        if is_header([key(cell) for cell in line.split(separator)]):
            body = text[start:]
            decimal_comma = separator != "," and bool(_DECIMAL_COMMA.search(body))
            return Sheet(_split(body, separator, skipped), decimal_comma)
        start += len(line) + 1
    return None


def _split(body: str, separator: str, skipped: int) -> list[Row]:
    reader = csv.reader(
        (f"{line}\n" for line in body.split("\n")), delimiter=separator, skipinitialspace=True
    )
    shared: dict[str, str] = {}  # most cells repeat, and one copy of each saves much memory
    try:
        return [
            Row(skipped + reader.line_num, tuple(map(shared.setdefault, cells, cells)))
            for cells in reader
            if any(map(str.strip, cells)) and not cells[0].startswith(("# ", "#DEBUG", "```"))
        ]
    except csv.Error as error:
        raise InputError(f"Line {skipped + reader.line_num} is not CSV: {error}.") from None


@dataclass(frozen=True)
class Table:
    """Columns are found by `key`; the first of a repeated name counts."""

    names: Sequence[str]
    rows: Sequence[Row]
    decimal_comma: bool = False
    row_word: str = "Line"

    @classmethod
    def under_header(cls, rows: Sequence[Row], decimal_comma: bool) -> "Table":
        header = rows[0].cells
        width = max(index for index, name in enumerate(header) if name.strip()) + 1
        body = [row for row in rows if row.cells != header]  # joined files repeat it
        for line, cells in body:
            if len(cells) < width or (len(cells) > len(header) and any(cells[len(header) :])):
                raise InputError(
                    f"Line {line} has {len(cells)} fields, and the header on line {rows[0].line} "
                    f"has {width}. Mend or delete the line."
                )
        return cls([name.strip() for name in header[:width]], body, decimal_comma)

    def find(self, *names: str) -> int | None:
        keys = [key(name) for name in self.names]
        return next((keys.index(name) for name in map(key, names) if name in keys), None)

    def keep(self, wanted: Iterable[bool]) -> "Table":
        return replace(self, rows=[row for row, ok in zip(self.rows, wanted, strict=True) if ok])

    def texts(self, column: int | None) -> list[str]:
        if column is None:
            return [""] * len(self.rows)
        return [row.cells[column].strip() for row in self.rows]

    def numbers(
        self,
        column: int | None,
        unit: Unit = SAME,
        words: Mapping[str, float | None] | None = None,
        flags: str = "",
    ) -> list[float | None]:
        """`words` stand for values, in the file's unit. `flags` are letters after a number."""
        if column is None:
            return [None] * len(self.rows)
        texts = self.texts(column)
        values: dict[str, float | None] = {}
        for text in dict.fromkeys(texts):
            bare = text.lower().rstrip(flags)
            try:
                values[text] = words[bare] if words and bare in words else self._number(bare)
            except ValueError:
                mark = " with a decimal comma, as others here are" if self.decimal_comma else ""
                raise self.fault(texts.index(text), column, f"is not a number{mark}") from None
        converted = dict(zip(values, convert(list(values.values()), unit), strict=True))
        return [converted[text] for text in texts]

    def fault(self, index: int, column: int, problem: str) -> InputError:
        line, cells = self.rows[index]
        value = cells[column].strip()[:60]
        return InputError(f"{self.row_word} {line}, {self.names[column]}: {value!r} {problem}.")

    def _number(self, text: str) -> float | None:
        if text in _MISSING:
            return None
        if self.decimal_comma and _THOUSANDS_POINT.fullmatch(text):
            raise ValueError(text)
        written = text.replace(",", ".") if self.decimal_comma else text
        value = float(written.replace("\N{MINUS SIGN}", "-"))
        if not math.isfinite(value):
            raise ValueError(text)
        return value
