import shutil

import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch, request):
    """Every test starts in an empty folder, with a cache of its own. Only a failed one leaves
    them behind, since all together they take gigabytes."""
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    failed_before = request.session.testsfailed
    yield
    if request.session.testsfailed == failed_before:
        shutil.rmtree(tmp_path, ignore_errors=True)
