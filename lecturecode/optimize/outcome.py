"""What a run returns."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from lecturecode.arrays import Array
from lecturecode.optimize.loop import Rule

Status: TypeAlias = Literal["converged", "stalled", "out of steps", "diverged"]


class DivergenceWarning(RuntimeWarning):
    """A run moved away from the minimum instead of towards it."""


@dataclass(frozen=True, eq=False)
class Run:
    """The result of `gradient_descent` or `train`.

    Attributes:
        w: The final parameters. After an overflow, the last finite ones that were seen.
        steps: The number of steps that led to `w`.
        status: How the run ended. "converged": its moves fell below `tol`, and the ground
            levels out within ten times `tol` downhill. (A gradient cannot tell a minimum
            from a saddle that the run hits exactly.) "stalled": the steps ran out with
            moves below `tol`, but on a slope, so the learning rate was too small for it.
            "out of steps": they ran out while it was still moving. "diverged": it ran away.
        path: With `keep_path`, the parameters at each record, the start first.
        history: From `train`, an array for each recorded quantity: "step", "epoch", "loss"
            and your metrics. `pandas.DataFrame(run.history)` makes a table of it.
        seconds: From `train`, the time spent stepping up to each record, recording excluded.
        rule: The update rule, with all that it remembers. Pass it as `rule` to go on.
    """

    w: Array = field(repr=False)
    steps: int
    status: Status
    path: Array = field(repr=False)
    history: dict[str, Array] = field(repr=False, default_factory=dict)
    seconds: Array = field(repr=False, default_factory=lambda: np.empty(0))
    rule: Rule | None = field(repr=False, default=None)
