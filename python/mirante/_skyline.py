"""Skylines of frames."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar, cast

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._frames import Names, as_frame, column_block, find_columns, find_criteria, groups_of
from ._points import criteria_of
from ._values import Block, count_of

Frame = TypeVar("Frame")


def skyline(
    frame: Frame,
    min: Names = None,
    max: Names = None,
    by: Names = None,
    *,
    order: Mapping[Any, Sequence[Any]] | None = None,
    missing: Literal["worst", "drop", "error"] = "worst",
    distinct: bool = False,
    ranks: bool = False,
    top: int | None = None,
    why: bool = False,
    row_numbers: bool = False,
    threads: int | None = None,
) -> Frame:
    """The rows of a pandas, polars or pyarrow frame that no other row beats, as the same kind of frame.

    The options are those of `mirante skyline`. `order` maps a column to its categories, lowest first. The added columns
    `row` and `dominated_by` are positions in `frame`, from 0.

    >>> import pandas as pd
    >>> hotels = pd.DataFrame({"name": ["A", "B", "C"], "price": [160, 160, 560], "stars": [4, 3, 5]})
    >>> skyline(hotels, min=["price"], max=["stars"])
      name  price  stars
    0    A    160      4
    2    C    560      5
    """
    table = as_frame(frame)
    if table is None:
        raise TypeError(f"expected a pandas, polars or pyarrow frame, not {type(frame).__name__}; see nondominated")
    if missing not in ("worst", "drop", "error"):
        raise ValueError(f"missing must be 'worst', 'drop' or 'error', not {missing!r}")
    if ranks and top is not None:
        raise ValueError("ranks keeps every row, and top only a few; top adds the rank by itself")

    goals = find_criteria(min, max, table.columns)
    criteria = criteria_of(_criterion_blocks(table, goals, order or {}, missing), list(goals.values()), threads)
    groups = groups_of([table.get_column(table.columns[place]) for place in find_columns(by, table.columns)])
    criteria.set_options(groups, int(missing == "drop"), bool(distinct))
    rows, added = _ask(criteria, ranks, top, why)
    if row_numbers:
        added = {"row": rows, **added}
    result = table[rows]
    for name, values in added.items():
        result = _with_column(result, name, values)
    return cast(Frame, result.to_native())


def _criterion_blocks(
    table: nw.DataFrame[Any], goals: Mapping[int, bool], order: Mapping[Any, Sequence[Any]], missing: str
) -> list[Block]:
    orders = {find_columns([name], table.columns)[0]: categories for name, categories in order.items()}
    if unused := [table.columns[place] for place in orders if place not in goals]:
        raise ValueError(f"order names {unused[0]!r}, which is not in min or max")
    blocks = []
    for place in goals:
        block = column_block(table.get_column(table.columns[place]), orders.get(place))
        if missing == "error":
            gaps = np.flatnonzero(np.isnan(block.values) | (False if block.missing is None else block.missing))
            if len(gaps):
                raise ValueError(f"column {table.columns[place]!r} is missing in row {gaps[0]}")
        blocks.append(block)
    return blocks


def _ask(
    criteria: _core.Criteria, ranks: bool, top: int | None, why: bool
) -> tuple[NDArray[np.int64], dict[str, NDArray[np.int64]]]:
    """The rows to keep, and the columns to add, in which -1 is missing."""
    added = {}
    winners = criteria.dominated_by() if why else None
    if top is not None:
        rows, added["rank"] = criteria.top(count_of(top, "top"))
    elif ranks:
        every_rank = criteria.ranks()
        rows = np.flatnonzero(every_rank)
        added["rank"] = every_rank[rows]
    else:
        rows = np.flatnonzero(criteria.mask() if winners is None else winners >= 0)
    if winners is not None:
        added["dominated_by"] = np.where(winners[rows] == rows, -1, winners[rows])
    return rows, added


def _with_column(table: nw.DataFrame[Any], name: str, values: NDArray[np.int64]) -> nw.DataFrame[Any]:
    may_be_missing = name == "dominated_by"
    while name in table.columns:
        name += "_"
    if may_be_missing and table.implementation.is_pandas():
        # Otherwise pandas would make the row numbers floats.
        nullable = nw.get_native_namespace(table).arrays.IntegerArray(values, values < 0)
        return cast("nw.DataFrame[Any]", nw.from_native(table.to_native().assign(**{name: nullable})))
    table = table.with_columns(nw.new_series(name, values, backend=table.implementation))
    return table.with_columns(nw.when(nw.col(name) >= 0).then(nw.col(name)).alias(name)) if may_be_missing else table
