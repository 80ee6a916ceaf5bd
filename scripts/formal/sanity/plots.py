"""What the papers' pictures share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def two_panels(figure: Figure) -> Any:
    """Side by side, or one above the other on a figure that is taller than it is wide."""
    tall = figure.get_figheight() > figure.get_figwidth()
    return figure.subplots(*((2, 1) if tall else (1, 2)))
