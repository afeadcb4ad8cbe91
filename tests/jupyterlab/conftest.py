import json
import os
import subprocess
import sys
import time

import pytest

from tools import ROOT

PATIENCE = 90  # seconds


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The folder that JupyterLab serves."""
    return tmp_path_factory.mktemp("book")


@pytest.fixture(scope="module")
def server(browser, folder, tmp_path_factory):
    """Start JupyterLab as a new user, who trusts no notebook. Yield its address and token."""
    home = tmp_path_factory.mktemp("jupyter")
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(home / name) for name in private}
    environment |= {"PYTHONPATH": str(ROOT)}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        # These three would otherwise ask the internet for something.
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    command = [sys.executable, "-m", "jupyterlab", str(folder), *options]
    with subprocess.Popen(command, env=environment) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not list(home.glob("*/jpserver-*-open.html")):  # written after the .json
                assert process.poll() is None, "JupyterLab stopped"
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.1)
            about = json.loads(next(home.glob("*/jpserver-*.json")).read_text())
            yield about["url"], about["token"]
        finally:
            process.terminate()


@pytest.fixture
def lab(browser, server):
    """Return a function that opens a file in JupyterLab, and refuse every outside request."""
    address, token = server
    tab = browser.new_page(viewport={"width": 1280, "height": 900})
    tab.set_default_timeout(PATIENCE * 1000)
    outside = []
    tab.route(
        lambda url: not url.startswith(address),
        lambda route: outside.append(route.request.url) or route.abort(),
    )

    def open_file(name):
        tab.goto(f"{address}lab/tree/{name}?reset&token={token}")
        return tab

    yield open_file
    tab.close()
    assert outside == []
