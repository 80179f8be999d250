"""The columns of pandas, polars and pyarrow frames."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray

from ._values import Block, block_of

Names = str | Iterable[Hashable] | None


def as_frame(data: object) -> nw.DataFrame[Any] | None:
    frame = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        raise TypeError("this frame is lazy: collect it first or, for Spark, use mirante.spark.skyline")
    return frame if isinstance(frame, nw.DataFrame) else None


def blocks_of(data: object, name: str) -> list[Block]:
    """An array, or every column of a frame."""
    frame = None if isinstance(data, np.ndarray | list | tuple) else as_frame(data)
    return [block_of(data, name)] if frame is None else [column_block(frame.get_column(one)) for one in frame.columns]


def folded(name: object) -> str:
    """Without outer spaces, case and accents, and with underscores as spaces."""
    letters = unicodedata.normalize("NFKD", str(name).casefold().replace("_", " ").strip())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fits(name: object, names: Sequence[Any]) -> list[int]:
    """The places of the names that match: exactly, else as the command line matches them."""
    exact = [place for place, other in enumerate(names) if other == name]
    return exact or [place for place, other in enumerate(names) if folded(other) == folded(name)]


def find_columns(wanted: Names, names: Sequence[Any]) -> list[int]:
    places = []
    for name in [wanted] if isinstance(wanted, str) else () if wanted is None else wanted:
        found = fits(name, names)
        if len(found) != 1:
            fault = "fits several columns" if found else "is not a column"
            raise ValueError(f"{name!r} {fault}; the columns are {list(names)}")
        places.append(found[0])
    return list(dict.fromkeys(places))


def find_criteria(low: Names, high: Names, names: Sequence[Any]) -> dict[int, bool]:
    """For each criterion's place among the names, whether higher is better."""
    criteria = dict.fromkeys(find_columns(low, names), False)
    for place in find_columns(high, names):
        if not criteria.setdefault(place, True):
            raise ValueError(f"{names[place]!r} is in both min and max")
    if not 1 <= len(criteria) <= 64:
        raise ValueError(f"min and max must name 1 to 64 columns in all, not {len(criteria)}")
    return criteria


def column_block(column: nw.Series[Any], order: Sequence[Any] | None = None) -> Block:
    name = f"column {column.name!r}"
    dtype = column.dtype
    if order is not None:
        return _category_block(column, order)
    if dtype == nw.Enum or (nw.is_ordered_categorical(column) and not column.implementation.is_polars()):
        return _category_block(column, column.cat.get_categories().to_list())
    if dtype in (nw.String, nw.Categorical) and column.null_count() < len(column):
        raise TypeError(f"{name} holds text, which has no order; convert it, or give its categories an order")

    missing = column.is_null().to_numpy() if column.null_count() else None
    if dtype.is_float() or (dtype.is_integer() and dtype not in (nw.Int128, nw.UInt128)):
        values = (column if missing is None else column.fill_null(0)).to_numpy()
    elif dtype in (nw.Datetime, nw.Duration) or (dtype == nw.Boolean and missing is None):
        values = column.to_numpy()
    else:
        values = np.fromiter(column.to_list(), object, len(column))
    table = values[:, None]
    return block_of(table if missing is None else np.ma.MaskedArray(table, missing[:, None]), name)


def _numbered(column: nw.Series[Any], number_of: Callable[[Any], float]) -> NDArray[np.float64]:
    """Asks once for each distinct value; None stands for a missing one."""
    values = column.to_list()
    for row in np.flatnonzero(column.is_null().to_numpy()):
        values[row] = None
    numbers = {value: number_of(value) for value in dict.fromkeys(values)}
    return np.fromiter(map(numbers.__getitem__, values), np.float64, len(values))


def _category_block(column: nw.Series[Any], order: Sequence[Any]) -> Block:
    places = {category: place for place, category in enumerate(order)}
    if isinstance(order, str) or len(places) < len(order):
        raise ValueError(f"the order of {column.name!r} must be a list of distinct categories, not {order!r}")

    def place_of(value: object) -> float:
        found = [np.nan] if value is None else [places[value]] if value in places else fits(value, order)
        if len(found) != 1:
            raise ValueError(f"column {column.name!r} holds {value!r}, which is not one of {list(order)}")
        return found[0]

    return Block(_numbered(column, place_of)[:, None])


def _labels(column: nw.Series[Any]) -> NDArray[np.int64]:
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.null_count()):
        return np.unique(column.to_numpy(), return_inverse=True)[1]
    labels: dict[object, int] = {}

    def label_of(value: object) -> int:
        key = value.strip().casefold() if isinstance(value, str) else "" if value is None else value
        return labels.setdefault(key, len(labels))

    return _numbered(column, label_of).astype(np.int64)


def groups_of(columns: Sequence[nw.Series[Any]]) -> NDArray[np.uint32] | None:
    """A label for each row. Texts that differ only in letter case or outer spaces are one group."""
    if not columns:
        return None
    groups = _labels(columns[0])
    for column in columns[1:]:
        groups = np.unique(groups * len(groups) + _labels(column), return_inverse=True)[1]
    return groups.astype(np.uint32)
