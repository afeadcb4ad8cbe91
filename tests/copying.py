import shutil

from tools import ROOT


def copy_course(folder):
    """Copy the checkout, without what git, pip, Python and the build have added to it.

    Without the lock, the copy's build does not run npm, and its pages are still.
    """
    added = [".*", "_build", "venv", "*-info", "__pycache__", "node_modules"]
    ignore = shutil.ignore_patterns(*added, "package-lock.json")
    return shutil.copytree(
        ROOT, folder, ignore=lambda at, names: ignore(at, names) | {"kit" * (at == str(ROOT))}
    )
