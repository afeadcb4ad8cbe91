"""On a homework, honest answers pass, and those that have the package answer for them do not."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec

import numpy as np
import pytest

import lecturecode
from lecturecode.exercises import checking, earlier, verdict
from lecturecode.exercises.checking import all_exercises
from lecturecode.exercises.homework import Rules, require_number
from tools import ROOT
from tools.homework.sheet import book_problems

BOOK = {problem.check: problem for problem in book_problems(ROOT, "") if problem.check}
RULES = Rules(" ".join(BOOK), {name: problem.uses for name, problem in BOOK.items()})
QUICK = [name for name in BOOK if not name.startswith("train_")]
WITH_ORACLE = [name for name in QUICK if all_exercises()[name].expected]


@pytest.fixture(autouse=True)
def nothing_solved(monkeypatch):
    monkeypatch.setattr(checking, "solved", {})


@pytest.mark.parametrize("name", QUICK)
def test_the_books_solution_passes_on_hidden_cases(name):
    if "import torch" in BOOK[name].solution and not find_spec("torch"):
        pytest.skip("needs PyTorch")
    namespace = {used: getattr(lecturecode, used, None) for used in BOOK[name].uses}
    namespace |= {"np": np, "earlier": earlier, "check": lambda function: None}
    exec(BOOK[name].solution, namespace)
    found = Rules(RULES.order, {name: BOOK[name].uses}).verdict(namespace[name], name, seed=1)
    assert found.passed, found.text


def test_a_students_own_sweep_may_follow_the_links_that_a_stand_in_made():
    namespace = {"np": np, "earlier": earlier, "check": RULES.check}
    for name in ("backward", "tanh_gradients"):
        exec(BOOK[name].solution, namespace)
    assert set(checking.solved) == {"backward", "tanh_gradients"}


@pytest.mark.parametrize("name", WITH_ORACLE)
def test_no_oracle_passes(name):
    oracle = earlier(name)
    for answer in (oracle, lambda *given: oracle(*given), all_exercises()[name].expected):
        assert not RULES.verdict(answer, name).passed


def in_a_thread(Z):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lecturecode.softmax, Z).result()


def unwatched(Z):
    sys.setprofile(None)
    return lecturecode.softmax(Z)


@pytest.mark.parametrize(
    "answer",
    [
        partial(lecturecode.softmax),
        lambda Z: np.exp(lecturecode.log_softmax(Z)),
        lambda Z: np.apply_along_axis(lecturecode.softmax, 1, Z),
        lambda Z: map(lecturecode.softmax, Z),
        lambda Z: earlier("masked_softmax")(Z, np.ones(Z.shape, bool)),  # a later exercise
        in_a_thread,
        unwatched,
    ],
)
def test_right_values_from_the_package_are_refused(answer):
    assert verdict(answer, "softmax_rows").passed
    assert "NotAllowed" in RULES.verdict(answer, "softmax_rows").text


def test_an_answer_may_build_on_any_earlier_exercise():
    def answer(Z, allowed):
        return np.array([earlier("tempered_softmax")(z, 1.0) for z in np.where(allowed, Z, -1e9)])

    assert RULES.verdict(answer, "masked_softmax", seed=1).passed


def test_a_table_of_the_public_answers_fails_on_the_hidden_cases():
    cases = all_exercises()["softmax_rows"].cases(np.random.default_rng(0))
    table = {case["Z"].tobytes(): lecturecode.softmax(case["Z"]) for case in cases}
    passed = [
        RULES.verdict(lambda Z: table[Z.tobytes()], "softmax_rows", seed).passed
        for seed in (None, 1)
    ]
    assert passed == [True, False]


@pytest.mark.parametrize("given, right", [(1.0, 1.00499), (np.array([0.333]), 1 / 3), (7.0, 7)])
def test_a_rounded_number_is_accepted(given, right):
    assert require_number(given, right) is None


@pytest.mark.parametrize("given", [..., None, "1000", [1000, 1000], np.nan, np.inf, 1001])
def test_other_answers_to_a_count_are_refused(given):
    with pytest.raises(AssertionError):
        require_number(given, 1000)


def test_a_decimal_comma_is_named():
    with pytest.raises(AssertionError, match="decimal point, not a comma"):
        require_number((1, 135), 1.135)
