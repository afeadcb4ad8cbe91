"""The package works away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.copying import copy_course
from tools import ROOT


def python(*arguments, **options):
    command = [sys.executable, *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = copy_course(tmp_path_factory.mktemp("wheel") / "source")
    python("-m", "build", "--wheel", "--no-isolation", cwd=source)
    (path,) = source.glob("dist/*.whl")
    return zipfile.ZipFile(path)


def test_the_wheel_holds_the_whole_package_and_nothing_else(wheel):
    files = [path for path in ROOT.glob("lecturecode/**/*") if path.is_file()]
    expected = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    assert {"lecturecode/py.typed", "lecturecode/datasets/mnist/README.md"} <= expected
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_it_loads_mnist_from_an_unrelated_folder(wheel, tmp_path):
    wheel.extractall(tmp_path / "installed")
    code = "import lecturecode as lc; print(lc.__file__, lc.datasets.load_mnist(dtype='f'))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    printed = python("-c", code, cwd=tmp_path, env=environment)
    assert printed.startswith(str(tmp_path / "installed"))
    assert "60000 training rows" in printed
