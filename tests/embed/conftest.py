import os
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("outside")

from outside import ORDINARY_USER, run  # noqa: E402
from support import BUILD  # noqa: E402


@pytest.fixture(scope="module")
def scratch():
    """A folder outside the checkout that an ordinary user owns."""
    with tempfile.TemporaryDirectory(prefix="retrodec-") as folder:
        os.chown(folder, ORDINARY_USER.get("user", -1), ORDINARY_USER.get("group", -1))
        yield Path(folder)


@pytest.fixture(scope="module")
def prefix(scratch):
    """This build, installed and then moved."""
    run("cmake", "--install", BUILD, "--prefix", scratch / "first")
    return (scratch / "first").rename(scratch / "moved tree")
