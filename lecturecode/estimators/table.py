"""Where each column is centred and how it is scaled, and when X may be copied."""

import mmap
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from lecturecode.arrays import Array
from lecturecode.scaled import Scaled, Table, mean_and_variance


@dataclass
class Moments:
    """The mean and the variance of each column over N rows; or, if `typical`, robust stand-ins."""

    N: int
    mean: Array
    variance: Array
    typical: bool = False

    @classmethod
    def none(cls, X: Array) -> Self:
        """Return the moments of no rows, with the columns of X."""
        return cls(0, *np.zeros((2, X.shape[1])))

    def including(self, X: Array, measure: bool) -> "Moments":
        """Count these rows too, and take them into the mean and the variance if asked."""
        N = self.N + len(X)
        if not measure:
            return Moments(N, self.mean, self.variance, self.typical)
        mean, variance = mean_and_variance(X)
        share, gap = len(X) / N, mean - self.mean
        variance = share * variance + (1 - share) * self.variance + share * (1 - share) * gap * gap
        return Moments(N, self.mean + share * gap, variance)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "origin" in state:  # version 0.1 kept sums of differences from the first row
            N, gap = state["N"], state["sums"] / state["N"]
            variance = np.maximum(state["squares"] / N - gap**2, 0)
            state = vars(Moments(N, state["origin"] + gap, variance))
        vars(self).update(state)


def for_steps(table: Scaled, may_copy: bool) -> Table:
    """Return the table as an array, which is quicker to step on, if that takes little memory."""
    X = table.X
    dtype = np.dtype(np.float32 if X.dtype == np.float32 else np.float64)
    if X.dtype == dtype and X.flags.c_contiguous and not table.is_centred and all(table.scale == 1):
        return X
    table = Scaled(X, table.scale, table.centre, dtype)
    return table[:] if X.size < 2**20 or (may_copy and X.dtype == dtype) else table


def in_memory(X: Any) -> bool:
    """Tell whether X is a NumPy array, and not a view of a file."""
    owner = X
    while isinstance(owner, np.ndarray):
        owner = owner.base
    return isinstance(X, np.ndarray) and not isinstance(owner, mmap.mmap)
