import stat

from formal.lean import library_root


def test_a_read_only_install_gets_a_copy_that_can_be_built_in(tmp_path, monkeypatch):
    bundled = tmp_path / "bundled"
    (bundled / "Formal").mkdir(parents=True)
    (bundled / "Formal" / "A.lean").write_text("def a := 1")
    for path in (*bundled.rglob("*"), bundled):
        path.chmod(0o555)
    monkeypatch.setattr("formal.lean.library._BUNDLED", bundled)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    root = library_root()

    assert (root / "Formal" / "A.lean").read_text() == "def a := 1"
    assert all(path.stat().st_mode & stat.S_IWUSR for path in (root, *root.rglob("*")))
