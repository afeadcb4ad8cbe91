"""Find the minimum by SciPy's L-BFGS-B, with no settings to choose."""

from dataclasses import replace

import numpy as np
import scipy
from scipy.optimize import minimize
from threadpoolctl import ThreadpoolController

from lecturecode.arrays import Array
from lecturecode.estimators.curvature import Whitening, whitening_cost
from lecturecode.estimators.objective import Objective, centred
from lecturecode.scaled import Scaled

MAX_STEPS = 2000
FEW = 5  # passes over the table that are not worth saving

# SciPy has its own copy of BLAS. Its idle threads would spin, and starve NumPy's.
pools = ThreadpoolController()
paths = [pool["filepath"] for pool in pools.info()]
scipys_blas = pools.select(filepath=[path for path in paths if path.startswith(scipy.__path__[0])])


class Search:
    """A search from weights W. `tol` is a share of the loss, or None for the default standard."""

    def __init__(self, objective: Objective, W: Array, tol: float | None) -> None:
        self.tol, self.losses = tol, [0.0]
        self.go_on_with(objective, W)

    def go_on_with(self, objective: Objective, W: Array) -> None:
        """Take up this objective at W, whose loss replaces the last record."""
        self.objective, self.whitening = objective, Whitening(objective)
        self.point = objective.at(centred(W))  # the best so far
        self.losses[-1] = self.point.loss

    def minimize(self, max_steps: int) -> bool:
        """Measure the curvature and descend, in turn. Tell whether that reached the minimum."""
        cost, stuck = whitening_cost(self.objective), False
        while True:
            steps = len(self.losses) - 1
            if cost <= max(steps, 30) or self.whitening.h is not None:
                self.whitening.update(self.point.dZ)
            reached = self.whitening.newton_gain(self.point.gradient) <= self.negligible()
            if reached or stuck or steps >= max_steps:
                return reached
            turn = int(min(max(cost + 1, steps, FEW), max_steps - steps))
            stuck = not self.descend(turn)
            if stuck and cost < np.inf:
                # An outlier that is already fitted is a wall ahead. Treat every row as in doubt.
                self.whitening.update(np.full_like(self.point.dZ, 0.5))
                stuck = not self.descend(turn)

    def negligible(self) -> float:
        """Return a fall in the loss that is too small to matter.

        To move one row's probabilities by 0.01 from the minimum's costs at least 2 · 0.01² / N.
        """
        usual = self.objective.unit**2
        loss = max(self.point.loss, 1e-4 * usual)
        if self.tol is None:
            return 1e-4 * min(loss, usual) / len(self.objective.Y)
        return max(self.tol / 10, 1e-14) * loss

    def descend(self, steps: int) -> bool:
        """Take steps in the whitened coordinates v, and tell whether the loss fell."""
        A, start, latest = self.whitening, self.point, self.point
        # SciPy's first step has length 1. Make that Newton's, if the loss can fall so far.
        slope = float(np.linalg.norm(A.gradient(start.gradient)))
        length = min(slope, 2 * start.loss / slope)

        def evaluate(v: Array) -> tuple[float, Array]:
            nonlocal latest
            step = centred(A.step(length * v.reshape(start.W.shape)))
            latest = self.objective.at(start.W + step) if v.any() else start
            gradient = A.gradient(latest.gradient).ravel()
            return (latest.loss - start.loss) / length**2, gradient / length

        def accept(v: Array) -> None:
            self.point = latest
            self.losses.append(latest.loss)
            if A.newton_gain(latest.gradient) <= self.negligible() / 4:
                raise StopIteration

        options = {"maxiter": steps, "maxls": 50, "ftol": 0, "gtol": 0}
        v = np.zeros(start.W.size)
        with scipys_blas.limit(limits=1):
            minimize(evaluate, v, method="L-BFGS-B", jac=True, callback=accept, options=options)
        return self.point.loss < start.loss


def head_start(objective: Objective, max_steps: int) -> Array:
    """Return weights to start from: the minimum of a much smaller problem, or else zeros."""

    def solve(X: Array, Y: Array) -> Array:
        smaller = replace(objective, table=Scaled(X, 1), Y=np.asfortranarray(Y))
        search = Search(smaller, head_start(smaller, max_steps), None)
        search.minimize(max_steps)
        return search.point.W

    table, Y, (N, n) = objective.table, objective.Y, objective.table.shape
    if 1000 * Y.shape[1] * n < N:  # one row in 20 still gives 50 for each weight
        return solve(table[::20], Y[::20])
    if 4 * N < n <= 2**24 / N and not objective.is_sparse and (X := table[:]).any():
        # The minimum is a sum of rows, and these span far fewer directions than there are columns.
        values, U = np.linalg.eigh(X @ X.T)
        real = values > 1e-13 * values.max()
        U, lengths = U[:, real], np.sqrt(values[real])
        V = solve(U * lengths, Y)
        return np.hstack([V[:, :1], V[:, 1:] / lengths @ U.T @ X])
    return np.zeros((Y.shape[1], n + 1))


def is_minimum(objective: Objective, W: Array, losses: Array, tol: float | None) -> bool:
    """Judge weights that other steps found, by searching on from them."""
    scale = max(losses[-1], 1e-4 * objective.unit**2)
    if abs(losses[-2] - losses[-1]) > max(tol or 0, 1e-3) * scale:
        return False  # the loss has not even levelled off
    search = Search(objective, W, tol)
    start = search.point

    def is_near() -> bool:
        if tol is None:
            return np.abs(start.dZ - search.point.dZ).max() <= 0.008 * objective.unit
        return start.loss - search.point.loss <= 10 * search.negligible()

    search.minimize(FEW)
    return is_near() and search.minimize(MAX_STEPS) and is_near()
