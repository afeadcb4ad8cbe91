"""The penalised loss that an estimator minimises, evaluated in one pass over the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array, vstack

from lecturecode.arrays import Array
from lecturecode.models.affine import zero_bias
from lecturecode.models.wrappers import ModelLike
from lecturecode.scaled import Scaled


class Loss(Protocol):
    """A model's loss, as a function of its scores Z. Both Z and Y have a column for each output."""

    model: ModelLike  # the book's version, for `train`
    greatest_curvature: float

    def __call__(self, Y: Array, Z: Array) -> tuple[float, Array]:
        """Return the loss summed over the rows, and its gradient in Z."""

    def curvature(self, dZ: Array) -> Array:
        """Return the second derivatives in the scores, or one column if all are alike."""

    def unit(self, Y: Array) -> float:
        """Return the size of a prediction, against which a change is large or small."""


class Point(NamedTuple):
    """The objective at weights W. dZ is each row's gradient in its scores."""

    W: Array
    loss: float
    gradient: Array
    dZ: Array


@dataclass(frozen=True)
class Objective:
    """The mean loss of the scores `affine(W, table)`, plus ε times the squared weights."""

    loss: Loss
    table: Scaled
    Y: Array
    epsilon: float
    fit_intercept: bool

    @cached_property
    def unit(self) -> float:
        """Return the size of a prediction, against which a change is large or small."""
        return self.loss.unit(self.Y)

    @cached_property
    def shift(self) -> Array:
        """Return the part of the centre that would cost digits if it were left to the bias."""
        return np.where(np.abs(self.table.centre) > 100 * self.table.scale, self.table.centre, 0)

    @property
    def is_sparse(self) -> bool:
        """Tell whether X is large and nearly all zeros."""
        X = self.table.X
        mostly_zeros = X.size > 2**20 and np.mean(X[:: len(X) // 50 + 1] != 0) < 0.05
        return bool(mostly_zeros and not self.shift.any())

    @cached_property
    def blocks(self) -> list[tuple[slice, Any]]:
        """Return views of X, or a sparse copy."""
        X = self.table.X
        if self.is_sparse:
            parts = [csr_array(X[rows], dtype=float) for rows in self.table.blocks()]
            return [(slice(None), vstack(parts))]
        return [(rows, X[rows]) for rows in self.table.blocks()]

    def at(self, W: Array) -> Point:
        """Evaluate the objective. To rescale W and the gradient is quicker than to rescale X."""
        N, scale, offset = len(self.Y), self.table.scale, self.table.centre - self.shift
        raw, is_shifted = in_own_units(W, scale, offset), self.shift.any()
        total, slopes, dZ = 0.0, np.zeros_like(W[:, 1:]), np.empty_like(self.Y)
        for rows, block in self.blocks:
            X = block - self.shift if is_shifted else block.astype(float, copy=False)
            # Transposed, because NumPy is slow to sum along short rows.
            loss, dZ[rows] = self.loss(self.Y[rows], (raw[:, 1:] @ X.T + raw[:, :1]).T)
            total += loss
            slopes += dZ[rows].T @ X
        sums = dZ.sum(axis=0)[:, np.newaxis]
        gradient = np.hstack([self.fit_intercept * sums, (slopes - sums * offset) / scale]) / N
        loss = total / N + self.epsilon * float(np.sum(W[:, 1:] ** 2))
        return Point(W, loss, gradient + 2 * self.epsilon * zero_bias(W), dZ)


def in_own_units(W: Array, scale: Array, centre: Array) -> Array:
    """Return the weights that score X as W scores (X - centre) / scale."""
    weights = W[:, 1:] / scale
    return np.column_stack([W[:, 0] - np.sum(weights * centre, axis=1), weights])


def centred(W: Array) -> Array:
    """Remove what all the classes' weights have in common, which changes no probability."""
    return W - W.mean(axis=0) if len(W) > 1 else W
