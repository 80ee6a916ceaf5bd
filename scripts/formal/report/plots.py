"""Each paper's picture, as SVG."""

from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from formal.sanity import PAPERS

_STYLE: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 10,
    "legend.frameon": False,
    "svg.hashsalt": "formal",
}


@dataclass(frozen=True)
class Plot:
    """An SVG picture, and its caption in Markdown."""

    svg: str
    caption: str


PLOTS = {paper.name: paper.plot for paper in PAPERS if paper.plot}
"""For each paper, what draws on a figure and gives the caption."""


def plot(paper: str, seed: int) -> Plot | None:
    """The picture for a paper, if it has one. The same seed gives the same picture."""
    if paper not in PLOTS:
        return None
    with rc_context(_STYLE):
        figure = Figure(figsize=(8, 3.2), layout="constrained")
        caption = PLOTS[paper](figure, np.random.default_rng(seed))
        svg = StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return Plot(svg.getvalue(), caption)
