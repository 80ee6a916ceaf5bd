import os
import stat

import pytest

from formal.atomic import write_atomically


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path, link):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    link(real, tmp_path / "link")
    write_atomically(tmp_path / "link", "new")
    assert (real.read_text(), mode(real), real.samefile(tmp_path / "link")) == ("new", 0o640, True)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_private_file_is_its_owners_alone(tmp_path):
    write_atomically(tmp_path / "rows", "1", private=True)
    assert mode(tmp_path / "rows") == 0o600


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_atomically(pipe, "text")
        assert (reader.read(), pipe.is_fifo()) == ("text", True)


def test_what_cannot_be_written(tmp_path):
    (kept := tmp_path / "kept").write_text("old")
    kept.chmod(0o444)
    for path in (kept, tmp_path, tmp_path / "missing" / "file"):
        with pytest.raises(OSError, match="cannot be written"):
            write_atomically(path, "new")
    assert kept.read_text() == "old"
