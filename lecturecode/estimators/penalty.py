"""The classifier's default penalty: how large a weight each column may have."""

from dataclasses import replace

import numpy as np

from lecturecode.arrays import Array
from lecturecode.estimators.curvature import whitening, whitening_cost
from lecturecode.estimators.lbfgs import Search
from lecturecode.estimators.objective import Objective
from lecturecode.estimators.table import Moments
from lecturecode.models.affine import zero_bias
from lecturecode.scaled import Scaled, mean_and_variance, row_blocks

SAMPLE = 1000  # rows enough to find a column's typical size


def typical_moments(X: Array) -> Moments:
    """Take each column's median, and the mean square of its non-zero departures from that.

    For a bell-shaped column that is the variance. But outliers are capped, so they cannot
    shrink the other entries, and zeros do not count, so a rare word is not magnified.
    """
    if max(float(X.max()), -float(X.min())) > 1e150:
        mean_and_variance(X)  # names a column that is too large to square
    rows = np.sort(np.random.default_rng(0).choice(len(X), min(len(X), SAMPLE), replace=False))
    median, variance = np.empty((2, X.shape[1]))
    for block in row_blocks(X.shape[1], len(rows)):
        columns = np.sort(X[rows, block].T.astype(float, order="C"))
        median[block] = columns[:, len(rows) // 2]
        departures = np.sort(np.abs(columns - median[block, np.newaxis]))
        count = (departures > 1e-15 * np.abs(median[block, np.newaxis])).sum(axis=1)
        suspects = np.minimum(count // 10 + 1, count - 1).clip(0)  # the largest tenth
        cap = 2 * departures[np.arange(len(count)), -1 - suspects, np.newaxis]
        variance[block] = np.square(np.minimum(departures, cap)).sum(axis=1) / count.clip(1)
    if len(X) > SAMPLE and not variance.all():  # the sample may have missed a rare entry
        variance = np.where(variance, variance, (X.max(axis=0) - X.min(axis=0).astype(float)) ** 2)
    return Moments(len(X), median, variance, typical=True)


def crowding(X: Array, median: Array) -> float:
    """Return a factor for the penalty. A logit is a sum, so many features need smaller weights."""
    in_play = X.shape[1] * np.mean(X[:: len(X) // 200 + 1] != median)
    return max(float(in_play) / 50, 1)


def loosened(search: Search) -> tuple[Objective, Array] | None:
    """If the penalty holds back more than noise, return a milder objective, and W in its units."""
    objective, (W, loss, gradient, dZ) = search.objective, search.point
    table, epsilon, (N, n) = objective.table, objective.epsilon, objective.table.shape
    if n >= N or whitening_cost(objective) == np.inf or not search.whitening.feels_penalty():
        return None

    # One Newton step estimates the weights that no penalty would give, and their variance.
    A = whitening(replace(objective, epsilon=0), objective.loss.curvature(dZ).mean(axis=1))
    slope = (gradient - 2 * epsilon * zero_bias(W)) @ A
    free, variance = W - slope @ A.T, np.sum(A**2, axis=1) / N

    # The penalty expects a squared weight of 1/(2Nε). Rescale a column that needs over twice
    # that, even after an allowance of three standard errors.
    need = 2 * N * epsilon * (np.var(free, axis=0, ddof=1) - 3**2 * variance)[1:]
    if need.max() > 2:
        factor = np.where(need > 2, need, 1)  # not its root, as one step falls far short
        rescaled = Scaled(table.X, table.scale / factor, table.centre)
        return replace(objective, table=rescaled), W / np.r_[1, factor]

    # Or no one column is to blame. Even on random labels, each free weight would gain 1/(2N).
    cost = epsilon * np.sum(zero_bias(W) ** 2) + np.sum(slope**2) / 4
    if min(cost, loss) > (len(W) - 1) * n / (2 * N):
        return replace(objective, epsilon=epsilon / 10), W
    return None
