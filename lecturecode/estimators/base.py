"""What the two estimators share: the settings, and the way from input to fitted weights."""

import math
import warnings
from copy import deepcopy
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from lecturecode.arrays import Array
from lecturecode.estimators.inputs import SETTINGS, features
from lecturecode.estimators.lbfgs import MAX_STEPS, Search, head_start, is_minimum
from lecturecode.estimators.objective import Loss, Objective, in_own_units
from lecturecode.estimators.penalty import crowding, loosened, typical_moments
from lecturecode.estimators.stepping import Stepper, in_proportion, safe_rate
from lecturecode.estimators.table import Moments, for_steps, in_memory
from lecturecode.models.affine import affine
from lecturecode.optimize.loop import Rule, Schedule
from lecturecode.optimize.schedules import Cosine
from lecturecode.scaled import Scaled, row_blocks, spread
from lecturecode.validation.shapes import same_order


class LinearEstimator(BaseEstimator):
    """A subclass names its loss, encodes its targets and shapes its `coef_`."""

    _loss: ClassVar[Loss]
    _default_penalty: ClassVar[float]  # times 1/N, this is what l2="auto" means

    def __init__(
        self,
        learning_rate: float | Schedule | str = "auto",
        batch_size: int | None = None,
        epochs: int | str = "auto",
        l2: float | str = "auto",
        fit_intercept: bool = True,
        standardize: bool = True,
        shuffle: bool = True,
        random_state: Any = 0,
        rule: Rule | None = None,
        tol: float | str | None = "auto",
        solver: str = "auto",
    ) -> None:
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.l2 = l2
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.shuffle = shuffle
        self.random_state = random_state
        self.rule = rule
        self.tol = tol
        self.solver = solver

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({"solver": "auto"} | state)  # version 0.1 had no such setting

    def _weights(self) -> Array:
        """Return a row (bias, weights) for each output, in the features' own units."""
        return np.column_stack([self.intercept_, np.atleast_2d(self.coef_)])

    def _set_weights(self, W: Array) -> None:
        raise NotImplementedError

    def _uses_lbfgs(self) -> bool:
        """Validate the settings, and tell which solver they ask for."""
        for name, validate in SETTINGS.items():
            validate(getattr(self, name), name)
        chose_steps = (self.learning_rate, self.batch_size, self.rule) != ("auto", None, None)
        if chose_steps and self.solver == "lbfgs":
            raise ValueError('solver="lbfgs" takes no learning_rate, batch_size or rule.')
        return self.solver != "sgd" and not chose_steps

    def _adapts(self) -> bool:
        """Tell whether the scale and the penalty are ours to choose."""
        return bool(self._default_penalty) and self.l2 == "auto" and self.standardize

    def _objective(
        self, X: Array, Y: Array, moments: Moments, strength: float, centred: bool
    ) -> Objective:
        """Return the objective, in which l2="auto" means `strength` over the rows so far."""
        l2 = strength / moments.N if self.l2 == "auto" else float(self.l2)
        scale = np.where(self.standardize, spread(moments.mean, moments.variance), 1)
        table = Scaled(X, scale, np.where(centred and self.fit_intercept, moments.mean, 0))
        return Objective(self._loss, table, np.asfortranarray(Y), l2, self.fit_intercept)

    def _fit(self, given: Any, X: Array, Y: Array) -> Self:
        """Fit to validated features X, and targets Y with a column for each output."""
        lbfgs = self._uses_lbfgs()
        tol = None if self.tol in ("auto", None) else float(self.tol)
        epochs = (MAX_STEPS if lbfgs else 100) if self.epochs == "auto" else int(self.epochs)
        if lbfgs:
            converged = self._search(given, X, Y, epochs, tol)
        else:
            fall = Cosine(1, epochs * math.ceil(len(X) / (self.batch_size or len(X))))
            objective, W = self._take_steps(given, X, Y, epochs, self.batch_size, fall, False)
            converged = self.tol is None or is_minimum(objective, W, self.history_["loss"], tol)
        self.converged_ = None if self.tol is None else bool(converged)
        if self.converged_ is False:
            warnings.warn(
                f"The fit had not converged after {self.n_iter_} epochs. Allow more epochs, or "
                "leave the settings at their defaults. If you meant to stop early, pass tol=None.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def _partial_fit(self, given: Any, X: Array, Y: Array) -> Self:
        """Make one pass over these rows, from the present weights."""
        size = 32 if self._uses_lbfgs() else self.batch_size
        if fitted := self.__sklearn_is_fitted__():
            self._check_columns(given)
        # The more rows lie behind the model, the less these few should move it.
        N = len(X) + (self._state[0].N if fitted else 0)
        share = min(max(math.sqrt(len(X) / N) / 2, X.shape[1] / N), 1)
        self._take_steps(given, X, Y, 1, size, lambda t: share, fitted)
        self.converged_ = None
        return self

    def _search(self, given: Any, X: Array, Y: Array, limit: int, tol: float | None) -> bool:
        """Fit by L-BFGS, and tell whether that reached the minimum."""
        adapts = self._adapts()
        moments = typical_moments(X) if adapts else Moments.none(X).including(X, measure=True)
        strength = self._default_penalty * (crowding(X, moments.mean) if adapts else 1)
        # Centring changes only the bias, so it cannot move the minimum.
        objective = self._objective(X, Y, moments, strength, centred=True)
        search = Search(objective, head_start(objective, limit), tol)
        while (converged := search.minimize(limit)) and adapts and (milder := loosened(search)):
            search.go_on_with(*milder)
        stepper, steps = Stepper(self.rule, self.random_state), np.arange(len(search.losses))
        stepper.record({"step": steps, "epoch": 1.0 * steps, "loss": np.array(search.losses)})
        self._keep(given, search.objective, search.point.W, moments, stepper)
        return converged

    def _take_steps(
        self,
        given: Any,
        X: Array,
        Y: Array,
        epochs: int,
        size: int | None,
        share: Schedule,
        resume: bool,
    ) -> tuple[Objective, Array]:
        """Fit by `train`, afresh or from the last fit. "auto" means this share of a safe rate."""
        if resume:  # on a copy, so that a call that fails leaves the model as it was
            (before, stepper), W = deepcopy(self._state), self._weights()
        else:
            before, stepper = Moments.none(X), Stepper(self.rule, self.random_state)
            W = np.zeros((Y.shape[1], X.shape[1] + 1))
        keeps_scale = before.typical and self._adapts()
        moments = before.including(X, measure=self.standardize and not keeps_scale)
        strength = self._default_penalty
        if keeps_scale:  # steps need columns of like size, so all get the mildest one's penalty
            eased = np.min(self.scale_ / spread(before.mean, before.variance), initial=1)
            strength = self.l2_ * before.N * eased**2
        objective = self._objective(X, Y, moments, strength, centred=self.standardize)
        scale, centre = objective.table.scale, objective.table.centre
        W = in_own_units(W, 1 / scale, -centre / scale)  # the same model, in the new coordinates

        rate = self.learning_rate
        if rate == "auto":
            if len(W) == 1 and self.fit_intercept and not resume:
                W[0, 0] = Y.mean()  # Adam could take for ever to walk there
            safe = safe_rate(objective, W, self.rule, size)
            rate = in_proportion(lambda t: safe * share(t), len(X), size, stepper.steps)
        table = for_steps(objective.table, in_memory(given))
        order = "shuffle" if self.shuffle else "fixed"
        W = stepper.take_steps(
            objective, W, table, learning_rate=rate, epochs=epochs, batch_size=size, order=order
        )
        self._keep(given, objective, W, moments, stepper)
        return objective, W

    def _keep(
        self, given: Any, objective: Objective, W: Array, moments: Moments, stepper: Stepper
    ) -> None:
        """Store the result of a fit."""
        validate_data(self, given, skip_check_array=True)
        self._columns = list(getattr(given, "columns", []))
        self._state: tuple[Moments, Stepper] = moments, stepper
        self.l2_, self.scale_ = objective.epsilon, objective.table.scale
        self._set_weights(in_own_units(W, self.scale_, objective.table.centre))
        self.history_ = stepper.history
        self.n_iter_ = round(self.history_["epoch"][-1])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_state")

    def _check_columns(self, given: Any) -> None:
        """Raise unless the columns are those of the fit. scikit-learn compares only text names."""
        validate_data(self, given, reset=False, skip_check_array=True)
        same_order("X", getattr(given, "columns", []), "the fit", self._columns)

    def _scores(self, given: Any) -> Array:
        """Return intercept_ + coef_ · x for each row x and each output, in float64."""
        check_is_fitted(self)
        X = features(given)
        self._check_columns(given)
        W = self._weights()
        return np.concatenate([affine(W, X[rows]) for rows in row_blocks(*X.shape)])
