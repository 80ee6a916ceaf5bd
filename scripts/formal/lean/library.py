"""Where the Formal library's own Lake package is."""

from pathlib import Path

from formal.lean.files import cache_folder, digest_files, fill_once

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "_library"


def library_sources() -> Path:
    """The copy of the library that came with this package, which may be read-only."""
    return _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[1]


def library_root() -> Path:
    """The folder to build the library in: the checkout, or a wheel's sources in the cache."""
    if not _BUNDLED.is_dir():
        return library_sources()
    files = [path for path in _BUNDLED.rglob("*") if path.is_file()]

    def copy_into(folder: Path) -> None:  # `copytree` would keep a read-only folder read-only
        for file in files:
            copy = folder / file.relative_to(_BUNDLED)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.read_bytes())

    return fill_once(cache_folder() / "library" / digest_files(_BUNDLED, files)[:16], copy_into)
