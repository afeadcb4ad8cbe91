"""Coordinates in which the objective is about equally curved in every direction."""

import numpy as np

from lecturecode.arrays import Array
from lecturecode.estimators.objective import Objective


def slight(h: Array) -> float:
    """Return a curvature that is too small to count, among these."""
    return min(float(h.mean()) / 10, 0.003)


def hessian(objective: Objective, h: Array, A: Array | None = None) -> Array:
    """Return the Hessian H in one output's weights, where row i has curvature h[i]; or AᵀHA.

    Rows with next to no curvature are left out. That saves most of the work, and an outlier
    that is already fitted would make the loss look far steeper than it is.
    """
    N, n = objective.table.shape
    penalty = 2.0 * objective.epsilon * (np.arange(n + 1) > 0)
    H = np.diag(penalty) if A is None else A.T * penalty @ A
    curved = np.flatnonzero(h > slight(h))
    for rows in np.array_split(curved, 1 + len(curved) * n // 2**19):
        block = np.insert(objective.table[rows], 0, objective.fit_intercept, axis=1)
        block *= np.sqrt(h[rows, np.newaxis] / N)
        block = block if A is None else block @ A
        H += block.T @ block
    return H


def whitening(objective: Objective, h: Array) -> Array:
    """Return a matrix A with AᵀHA = I. It leaves out directions that no output depends on."""
    H = hessian(objective, h)
    size = np.sqrt(np.where(np.diag(H) > 0, np.diag(H), np.inf))
    values, A = np.linalg.eigh(H / np.outer(size, size))
    A /= size[:, np.newaxis]

    # Forming XᵀX loses the difference between nearly equal columns, so measure that again,
    # alone. It is real if it exceeds what storing X has rounded off.
    if (weak := values < 1e-8).any():
        values[weak], rotation = np.linalg.eigh(hessian(objective, h, A[:, weak]))
        A[:, weak] = A[:, weak] @ rotation
        table = objective.table
        precision = np.finfo(table.X.dtype if table.X.dtype.kind == "f" else float).eps
        rounding = precision * (4 * size[1:] / h.mean() ** 0.5 + np.abs(table.centre / table.scale))
        noise = h.mean() * np.nan_to_num(rounding, posinf=0) ** 2 @ A[1:] ** 2
        values[weak & (values <= noise + 1e-22)] = np.inf
    return A / np.sqrt(values)


def whitening_cost(objective: Objective) -> float:
    """Return roughly how many passes cost as much as whitening, or infinity if there is no room."""
    (N, n), K = objective.table.shape, objective.Y.shape[1]
    return n / 40 * (1 + 10 * n / N) if (K + 4) * n**2 <= max(N * n / 2, 2**24) else np.inf


class Whitening:
    """A matrix A for each output, or one for all. The weights move by Av, for a step v."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.h: Array | None = None  # the curvatures that A was made for
        # Until we measure, we know only the curvature that the penalty gives.
        self.A = np.asarray(np.clip(2 * objective.epsilon, 1e-16, 0.01) ** -0.5)

    def update(self, dZ: Array) -> None:
        """Measure the curvature, unless it has hardly changed."""
        h = self.objective.loss.curvature(dZ)
        if self.h is None or not np.allclose(h, self.h, rtol=0.6, atol=slight(self.h) / 10):
            self.h, self.A = h, np.array([whitening(self.objective, column) for column in h.T])

    def step(self, V: Array) -> Array:
        """Return Av for each output's row v."""
        return (self.A @ V[..., np.newaxis])[..., 0] if self.A.ndim else self.A * V

    def gradient(self, G: Array) -> Array:
        """Return Aᵀg for each output's row g: the gradient with respect to v."""
        return (G[:, np.newaxis] @ self.A)[:, 0] if self.A.ndim else self.A * G

    def feels_penalty(self) -> bool:
        """Tell whether the penalty gives over a tenth of the curvature, in any direction."""
        return not self.A.ndim or 2 * self.objective.epsilon * np.sum(self.A[:, 1:] ** 2) > 0.1

    def newton_gain(self, G: Array) -> float:
        """Return gᵀH⁻¹g / 2. Unlike the length of g, it stays large in a long, flat valley."""
        return float(np.sum(self.gradient(G) ** 2)) / 2
