"""A skyline that grows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._points import Maximize
from ._values import floats_of, goals_of


class Change(NamedTuple):
    """What one point did. It is true if the point is on the front."""

    id: int
    kept: bool
    removed: list[int]

    def __bool__(self) -> bool:
        return self.kept


class Frontier:
    """A Pareto front to which points are added one at a time. `maximize` has one bool for each criterion.

    Points are numbered from 0 as they are offered, whether they are kept or not.

    >>> front = Frontier(maximize=[False, True])
    >>> front.add([3, 1])
    Change(id=0, kept=True, removed=[])
    >>> front.add([2, 5])
    Change(id=1, kept=True, removed=[0])
    >>> bool(front.add([9, 0])), len(front), front.points.tolist()
    (False, 1, [[2.0, 5.0]])
    """

    def __init__(self, maximize: Maximize) -> None:
        if np.ndim(maximize) != 1:
            raise ValueError("maximize must have one bool for each criterion, such as [False, True]")
        self._columns = np.size(maximize)
        self._front = _core.Frontier(goals_of(maximize, self._columns) if self._columns else [])

    def add(self, point: ArrayLike) -> Change:
        """Offers a point, and tells whether it is on the front and which points it pushed off."""
        values = floats_of(point, "point")
        if values.shape != (self._columns,):
            raise ValueError(f"a point must have {self._columns} values, not the shape {values.shape}")
        return Change._make(self._front.add(values.tolist()))

    @property
    def points(self) -> NDArray[np.float64]:
        """The points on the front, oldest first."""
        return self._front.points().reshape(-1, self._columns)

    @property
    def ids(self) -> NDArray[np.int64]:
        """Their numbers."""
        return self._front.ids()

    def __len__(self) -> int:
        return self._front.size()
