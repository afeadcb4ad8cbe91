"""What the two estimators share: the settings, and the way from input to fitted weights."""

import math
import warnings
from copy import deepcopy
from types import SimpleNamespace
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

    def _settings(self) -> SimpleNamespace:
        """Return the settings, validated."""
        values = {name: convert(getattr(self, name), name) for name, convert in SETTINGS.items()}
        chose_steps = (values["learning_rate"], self.batch_size, self.rule) != ("auto", None, None)
        if chose_steps and self.solver == "lbfgs":
            raise ValueError('solver="lbfgs" takes no learning_rate, batch_size or rule.')
        return SimpleNamespace(
            **values,
            lbfgs=self.solver != "sgd" and not chose_steps,
            adapts=bool(self._default_penalty) and self.l2 == "auto" and self.standardize,
        )

    def _objective(
        self, X: Array, Y: Array, moments: Moments, l2: float, centred: bool
    ) -> Objective:
        scale = np.where(self.standardize, spread(moments.mean, moments.variance), 1)
        table = Scaled(X, scale, np.where(centred and self.fit_intercept, moments.mean, 0))
        return Objective(self._loss, table, np.asfortranarray(Y), l2, self.fit_intercept)

    def _fit(self, given: Any, X: Array, Y: Array) -> Self:
        """Fit to validated features X, and targets Y with a column for each output."""
        settings, stepper = self._settings(), Stepper(self.rule, self.random_state)
        adapts = settings.adapts and settings.lbfgs
        # Centring changes only the bias, so it cannot move the minimum, but it does change steps.
        centred = self.standardize or settings.lbfgs
        moments = typical_moments(X) if adapts else Moments.none(X).including(X, centred)
        l2 = self._default_penalty / len(X) if settings.l2 == "auto" else settings.l2
        l2 *= crowding(X, moments.mean) if adapts else 1
        objective = self._objective(X, Y, moments, l2, centred)
        tol = None if settings.tol == "auto" else settings.tol
        if settings.lbfgs:
            limit = MAX_STEPS if self.epochs == "auto" else settings.epochs
            search = Search(objective, head_start(objective, limit), tol)
            while (converged := search.minimize(limit)) and adapts and (new := loosened(search)):
                search.go_on_with(*new)
                moments.variance = search.objective.table.scale**2
            objective, W, steps = search.objective, search.point.W, np.arange(len(search.losses))
            stepper.record({"step": steps, "epoch": 1.0 * steps, "loss": np.array(search.losses)})
        else:
            epochs, size = 100 if self.epochs == "auto" else settings.epochs, settings.batch_size
            fall = Cosine(1, epochs * math.ceil(len(X) / (size or len(X))))
            W = np.zeros((Y.shape[1], X.shape[1] + 1))
            W = self._take_steps(given, objective, W, stepper, epochs, size, fall)
            losses = stepper.history["loss"]
            converged = self.tol is not None and is_minimum(objective, W, losses, tol)
        self._keep(given, objective, W, moments, stepper)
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
        settings = self._settings()
        if fitted := self.__sklearn_is_fitted__():
            self._check_columns(given)
        # A copy, so that a call that fails leaves the model as it was.
        fresh = Moments.none(X), Stepper(self.rule, self.random_state)
        before, stepper = deepcopy(self._state) if fitted else fresh
        keeps_scale = before.typical and settings.adapts
        moments = before.including(X, measure=self.standardize and not keeps_scale)
        strength = self.l2_ * before.N if keeps_scale else self._default_penalty
        l2 = strength / moments.N if settings.l2 == "auto" else settings.l2
        objective = self._objective(X, Y, moments, l2, centred=self.standardize)
        W = self._weights() if fitted else np.zeros((Y.shape[1], X.shape[1] + 1))
        scale, centre = objective.table.scale, objective.table.centre
        W = in_own_units(W, 1 / scale, -centre / scale)  # the same model, in the new coordinates
        # The more rows lie behind the model, the less these few should move it.
        share = min(max(math.sqrt(len(X) / moments.N) / 2, X.shape[1] / moments.N), 1)
        size = 32 if settings.lbfgs else settings.batch_size
        W = self._take_steps(given, objective, W, stepper, 1, size, lambda t: share)
        self._keep(given, objective, W, moments, stepper)
        self.converged_ = None
        return self

    def _take_steps(
        self,
        given: Any,
        objective: Objective,
        W: Array,
        stepper: Stepper,
        epochs: int,
        size: int | None,
        share: Schedule,
    ) -> Array:
        """Call `train`. A rate of "auto" means this share of a safe one."""
        rate = self.learning_rate
        if rate == "auto":
            if len(W) == 1 and self.fit_intercept and not stepper.history:
                W[0, 0] = objective.Y.mean()  # Adam could take for ever to walk there
            safe = safe_rate(objective, W, self.rule, size)
            rate = in_proportion(lambda t: safe * share(t), len(objective.Y), size, stepper.steps)
        X, order = (
            for_steps(objective.table, in_memory(given)),
            "shuffle" if self.shuffle else "fixed",
        )
        return stepper.take_steps(
            objective, W, X, learning_rate=rate, epochs=epochs, batch_size=size, order=order
        )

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
