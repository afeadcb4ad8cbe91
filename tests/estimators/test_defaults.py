"""With no arguments, the estimators must give the right answer."""

import warnings

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturecode.datasets import load_mnist
from lecturecode.estimators import RidgeRegression, SoftmaxRegression
from lecturecode.estimators.objective import Objective
from tests.estimators import tables

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


def scaled_logistic(**options):
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=5000, **options))


def exact_r_squared(X, y):
    Z = StandardScaler().fit_transform(X)
    return r2_score(y, Z @ np.linalg.lstsq(Z, y - y.mean())[0] + y.mean())


def shortfall(X, y, splits):
    """Return how far the default falls below the better of raw and scaled LogisticRegression."""
    cv = StratifiedShuffleSplit(splits, test_size=0.3, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        peers = LogisticRegression(max_iter=200), scaled_logistic()
        best = max(cross_val_score(peer, X, y, cv=cv).mean() for peer in peers)
    return best - cross_val_score(SoftmaxRegression(), X, y, cv=cv, error_score="raise").mean()


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_tables_score_within_a_point_of_scikit_learn(name):
    assert shortfall(*getattr(datasets, f"load_{name}")(return_X_y=True), splits=10) < 0.01


@pytest.mark.parametrize(
    ("make", "options"),
    [
        (tables.outlier, {}),
        (tables.outlier, {"code": -1e12, "label": False}),
        (tables.times, {}),
        (tables.times, {"others": 10}),
        (tables.times, {"others": 150}),
        (tables.times, {"others": 150, "N": 700}),
        (tables.word_counts, {"n": 2000}),
    ],
)
def test_hard_tables_score_within_a_point_of_scikit_learn(rng, make, options):
    assert shortfall(*make(rng, **options), splits=3) < 0.01


def test_an_ordinary_table_gets_the_ordinary_penalty_and_scale(rng):
    X = np.c_[rng.normal(50, 7, 3000), rng.random(3000) < 0.01, np.arange(3000) == 5]
    X[0, 0] = 999999
    model = SoftmaxRegression().fit(X, X[:, 0] + rng.normal(0, 7, 3000) > 50)
    assert model.l2_ == 1 / 6000
    assert model.scale_ == pytest.approx([7, 1, 1], rel=0.1)


def test_only_the_columns_that_need_large_weights_are_freed(rng):
    X, y = tables.times(rng, others=20)
    scale = SoftmaxRegression().fit(X, y).scale_ / X.std(axis=0)
    assert scale[:2].max() < 0.01
    assert scale[2:] == pytest.approx(1, rel=0.1)


def test_a_common_value_is_no_outlier(rng):
    ink = np.where(rng.random(1000) < 0.3, 0, rng.integers(252, 256, 1000))  # a pixel in a stroke
    y = (ink > 0) ^ (rng.random(1000) < 0.2)
    assert SoftmaxRegression().fit(ink[:, np.newaxis], y).scale_ > 100


def test_units_do_not_matter():
    X, y = datasets.load_wine(return_X_y=True)
    other = (X - 1000) * 10.0 ** np.arange(-6, 7)
    expected = SoftmaxRegression().fit(X, y).predict_proba(X)
    assert SoftmaxRegression().fit(other, y).predict_proba(other) == pytest.approx(
        expected, abs=1e-3
    )


def test_digits_as_bytes():
    data = load_mnist(dtype=np.uint8)
    X, X_test = (rows[:, ::3] for rows in (data.X_train[:5000], data.X_test))
    ours = SoftmaxRegression().fit(X, data.y_train[:5000]).score(X_test, data.y_test)
    theirs = LogisticRegression(max_iter=500).fit(X / 255, data.y_train[:5000])
    assert ours > theirs.score(X_test / 255, data.y_test) - 0.01


def test_diabetes():
    X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    assert RidgeRegression().fit(X, y).score(X, y) == pytest.approx(exact_r_squared(X, y))


@pytest.mark.parametrize("N", [15, 400, 30_000])
@pytest.mark.parametrize("gap", [1, 1e-3, 1e-6])
@pytest.mark.parametrize(("size", "offset"), [(1, 0), (1e6, 0), (1e-6, 0), (1, 1e6)])
def test_a_target_that_depends_on_nearly_equal_columns(rng, N, gap, size, offset):
    common, difference, other, noise = rng.normal(size=(4, N))
    X = size * np.c_[common, common + gap * difference, other, np.full(N, 3.0)] + offset
    y = (difference + 0.3 * other + 0.1 * noise) / size + offset
    assert RidgeRegression().fit(X, y).score(X, y) > exact_r_squared(X, y) - 0.001


@pytest.mark.parametrize("seed", range(25))
def test_random_untidy_tables(seed):
    rng = np.random.default_rng(seed)
    N, n, K = int(15 * 200 ** rng.random()), rng.integers(1, 40), rng.integers(2, 6)
    hidden = rng.standard_t(3, size=(N, n)) @ (np.eye(n) + rng.uniform(0, 3) * rng.random((n, n)))
    X = (hidden + rng.normal(0, 30, n)) * 10.0 ** rng.uniform(-6, 6, n)
    Z = hidden @ rng.normal(size=(n, K)) + rng.gumbel(size=(N, K))
    labels = np.r_[np.arange(K), Z.argmax(axis=1)[K:]]
    expected = scaled_logistic(C=2 if K == 2 else 1, tol=1e-9).fit(X, labels).predict_proba(X)
    model = SoftmaxRegression(l2=1 / (2 * N)).fit(X, labels)  # on the standardised weights
    assert model.predict_proba(X) == pytest.approx(expected, abs=0.01)
    fit = RidgeRegression().fit(X, Z[:, 0]).score(X, Z[:, 0])
    assert fit == pytest.approx(exact_r_squared(X, Z[:, 0]), abs=1e-4)


def test_a_large_fit_spends_no_passes_on_round_off(rng, monkeypatch):
    passes, evaluate = [], Objective.at
    monkeypatch.setattr(Objective, "at", lambda *args: passes.append(1) or evaluate(*args))
    X = rng.normal(size=(40_000, 30))
    model = SoftmaxRegression().fit(X, X[:, 0] + rng.logistic(size=len(X)) > 0)
    assert model.converged_
    assert len(passes) <= model.n_iter_ + 5
