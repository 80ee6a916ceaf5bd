"""How long the tool takes, and how much memory it needs."""

from formal.benchmark.library import Figures, measure

__all__ = ["Figures", "measure"]
