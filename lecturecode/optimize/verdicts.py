"""Tests of whether a run has reached a minimum, or is running away."""

from collections.abc import Sequence

import numpy as np

from lecturecode.arrays import Array
from lecturecode.optimize.loop import Gradient

REACH = 10  # a converged run is within this many tolerances of the bottom
LINES = 10  # along each of this many lines
RUNAWAY = 1e3  # growth by this factor is no passing rise
BLOW_UP = 1e12  # and after this much there is no point in going on
STEEPER = 100  # on a quadratic, this much more slope is 10,000 times the loss
TREND = 5  # this many values in a row show a trend


def has_converged(move: Array, tol: float) -> bool:
    """Say whether no coordinate moved by more than `tol`."""
    return bool(np.abs(move).max() <= tol)


def near_minimum(gradient: Gradient, w: Array, tol: float) -> bool:
    """Say whether the ground is level at w, or stops falling just downhill of it.

    In a narrow valley, downhill leads across the floor and hides the slope along it. So we take
    that part out of the gradient, and try what is left: the method of conjugate gradients.
    """
    g = gradient(w)
    left, direction, noise = g, -g, 0.0
    round_off = 100 * np.finfo(g.dtype).eps * np.abs(w)
    for _ in range(LINES):
        if np.abs(left).max() <= noise:
            break
        direction = direction / np.abs(direction).max()
        reach = max(REACH * tol, np.abs(round_off * direction).max())
        change = gradient(w + reach * direction) - g
        fall, rise = -np.vdot(left, direction), np.vdot(change, direction)
        if not rise >= fall > 0:
            return bool(fall <= 0)
        left = left + fall / rise * change
        direction = np.vdot(left, change) / rise * direction - left
        noise = max(noise, np.abs(change).max() * round_off.max() / reach)
    return True


def runs_away(sizes: Sequence[float], start: float, trend: int = TREND) -> bool:
    """Tell a divergence from a rise that may recover.

    Either the last size dwarfs the start, or the last few grow by a factor that does not
    slacken. Too large a step on a quadratic always grows so; a passing rise levels off.
    """
    recent = np.array(sizes)[-trend:]
    if recent[-1] > RUNAWAY * start:
        return True
    if len(recent) < trend or recent[-1] <= start or recent.min() <= 0:
        return False
    factors = recent[1:] / recent[:-1]
    return bool(factors.min() > 1 + 1e-6 and np.diff(factors).min() > -1e-6 * factors.max())


def flung_far(gradient: Gradient, w0: Array, w: Array) -> bool:
    """Say whether w lies high up the far side of a valley, on ground much steeper than at w0."""
    if np.linalg.norm(w - w0) <= np.linalg.norm(w0):
        return False
    g = gradient(w)
    return bool(np.vdot(g, w - w0) > 0 and np.abs(g).max() > STEEPER * np.abs(gradient(w0)).max())


def steepens_for_ever(gradient: Gradient, w: Array, move: Array) -> bool:
    """Say whether the slope along a move, ever further ahead of w, grows and never eases.

    Sliding off a hilltop and following a gradient of the wrong sign look alike at first.
    But below a hilltop the ground levels out.
    """
    direction = move / np.abs(move).max()
    first = last = np.vdot(gradient(w - move), direction)
    for doubling in range(100):
        ahead = w + (2.0**doubling - 1) * move
        if not np.abs(ahead).max() < np.finfo(w.dtype).max ** 0.5:
            break
        try:
            slope = np.vdot(gradient(ahead), direction)
        except (ArithmeticError, ValueError):  # we have left the function's domain
            return False
        if not np.isfinite(slope):
            break
        if not slope * np.sign(first) >= 0.999 * abs(last):
            return False
        last = slope
    return bool(abs(last) > 1.001 * abs(first) > 0)
