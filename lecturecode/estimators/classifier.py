"""Softmax regression as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets

from lecturecode.activations import log_softmax, softmax
from lecturecode.arrays import Array
from lecturecode.encoding import one_hot
from lecturecode.estimators.base import LinearEstimator
from lecturecode.estimators.inputs import features, targets
from lecturecode.models import softmax_regression
from lecturecode.validation import unvalidated
from lecturecode.validation.labels import label_vector


def labels(y: Any, N: int) -> Array:
    """Return y as N class labels."""
    vector = label_vector(targets(y, N), "y")
    if vector.dtype.kind == "f":  # they may be measurements
        check_classification_targets(vector)
    return vector


def distinct(vector: Array, name: str) -> Array:
    """Return the classes among these labels, sorted."""
    classes = np.unique(vector)
    if len(classes) < 2:
        raise ValueError(
            f"{name} holds only one class, {classes[0].item()!r}. A classifier needs at least 2."
        )
    return classes


class CrossEntropy:
    """The classifier's `Loss`."""

    model: Any = softmax_regression
    greatest_curvature = 0.5

    def __call__(self, Y: Array, Z: Array) -> tuple[float, Array]:
        Y_hat = unvalidated(softmax)(Z)
        # The greatest probability cannot underflow, and the logits give the others' ratios to it.
        behind = Z.max(axis=1) - np.sum(Y * Z, axis=1)
        return float(np.sum(behind - np.log(Y_hat.max(axis=1)))), Y_hat - Y

    def curvature(self, dZ: Array) -> Array:
        """Return ŷ(1 - ŷ), but never so little that a confident mistake is overlooked."""
        K, miss = dZ.shape[1], np.abs(dZ)
        h = K / (K - 1) * miss * np.maximum(1 - miss, 0.01)
        return h[:, :1] if K == 2 or np.allclose(h, h[:, :1], atol=0) else h

    def unit(self, Y: Array) -> float:
        """Return 1, since the predictions are probabilities."""
        return 1.0


class SoftmaxRegression(ClassifierMixin, LinearEstimator):
    """Softmax regression, which minimises the mean cross-entropy plus ε times the squared weights.

    With no arguments it scales the features, and finds its own penalty, steps and stopping
    point. Every fit starts afresh.

    Args:
        learning_rate: A number for constant steps, or a schedule such as `Cosine`. With
            "auto" they follow a cosine, from a rate that suits the data and the rule.
        batch_size: Samples in each step: None for batch descent, 1 for vanilla SGD.
        epochs: Passes over the data. L-BFGS stops sooner if it can, and "auto" allows it
            2,000. Any other fit makes exactly this many, and "auto" means 100.
        l2: The penalty ε, on the weights of the standardised features if `standardize` is
            true. Biases are not penalised. "auto" means 1/(2N), which is scikit-learn's C = 1.
            (With two classes scikit-learn keeps one weight vector to our two, so it is C = 2.)
            L-BFGS with `standardize` adapts "auto". It divides each feature by a typical size,
            which outliers and zeros do not sway, and raises ε if a row has over 50 features in
            play. It then eases the penalty wherever that holds back more than noise.
        fit_intercept: If false, the biases stay 0 and the features are not centred.
        standardize: Train on features of mean 0 and variance 1.
        shuffle: Reshuffle the rows in each epoch of mini-batches.
        random_state: The seed of that order.
        rule: An update rule such as `Adam()`. None means plain steps.
        tol: With "auto", the fit has converged if each row's probabilities are within 0.01 of
            those at the minimum; with a number, if the loss seems unable to fall by more than
            that share of itself. If not, there is a `ConvergenceWarning`. None skips the test.
        solver: "lbfgs" for SciPy's L-BFGS-B, or "sgd" for the book's `train`. "auto" means
            "sgd" if you give a `learning_rate`, a `batch_size` or a `rule`, and else "lbfgs".

    Attributes:
        classes_: The labels, sorted.
        coef_: The weights in the features' own units, of shape (K, n). With two classes, the
            shape is (1, n): the second class's weights minus the first's.
        intercept_: The biases, of shape (K,), or (1,) with two classes.
        history_: Arrays "step", "epoch" and "loss", from the start to the last epoch.
        n_iter_: The number of epochs.
        l2_: The penalty that was used.
        scale_: What each feature was divided by. The penalty is on `coef_ * scale_`.
        converged_: True or False, or None if that was not tested.

    Raises:
        ValueError: From `fit`, if the input or a setting is unusable, or the run diverges.

    Example:
        A textbook's run takes plain, constant steps on the raw features, with no penalty::

            SoftmaxRegression(
                learning_rate=0.2, batch_size=30, epochs=1000, l2=0, standardize=False
            )
    """

    _loss = CrossEntropy()
    _default_penalty = 0.5

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to the rows of X and their labels y, which may be numbers, text or booleans."""
        matrix = features(X)
        y = labels(y, len(matrix))
        classes = distinct(y, "y")
        self._fit(X, matrix, one_hot(y, classes))
        self.classes_ = classes
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Make one more epoch, over these rows. The first call must list all the `classes`.

        Standardising and N take in every row seen so far. After a `fit` that adapted them, the
        columns keep their typical sizes, and all get the mildest penalty that any had. With the
        default settings the steps are mini-batches of 32, at a slowly falling rate.
        Convergence is not tested.
        """
        known = getattr(self, "classes_", None)
        if classes is None and known is None:
            raise ValueError("classes must list every label, on the first call of partial_fit.")
        classes = (
            known if classes is None else distinct(label_vector(classes, "classes"), "classes")
        )
        if known is not None and not np.array_equal(classes, known):
            raise ValueError(f"classes is {classes}, but on an earlier call it was {known}.")
        matrix = features(X)
        self._partial_fit(X, matrix, one_hot(labels(y, len(matrix)), classes))
        self.classes_ = classes
        return self

    def decision_function(self, X: Any) -> Array:
        """Return the scores, of shape (N, K); with two classes, the second's lead, as (N,)."""
        Z = self._scores(X)
        return Z[:, 1] - Z[:, 0] if len(self.classes_) == 2 else Z

    def predict(self, X: Any) -> Array:
        """Return the likeliest label for each row."""
        likeliest = self._scores(X).argmax(axis=1)
        return self.classes_[likeliest]

    def predict_proba(self, X: Any) -> Array:
        """Return each row's probabilities, with columns in the order of `classes_`."""
        return softmax(self._scores(X))

    def predict_log_proba(self, X: Any) -> Array:
        """Return their logarithms, which stay finite where a probability underflows."""
        return log_softmax(self._scores(X))

    def _weights(self) -> Array:
        W = super()._weights()
        return np.vstack([-W / 2, W / 2]) if len(W) == 1 else W

    def _set_weights(self, W: Array) -> None:
        W = np.diff(W, axis=0) if len(W) == 2 else W
        self.intercept_, self.coef_ = W[:, 0], W[:, 1:]
