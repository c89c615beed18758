"""Copies of database rows, for comparing and showing."""

from collections.abc import Mapping
from dataclasses import dataclass

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@dataclass(frozen=True)
class Snapshot:
    """Every business table at one moment, and the few cells worth watching."""

    tables: Mapping[str, Table]
    watched: Table
