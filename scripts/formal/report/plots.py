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
    narrow: str
    """The same for a phone, with its panels one above the other."""
    caption: str


PLOTS = {paper.name: paper.plot for paper in PAPERS if paper.plot}
"""For each paper, what draws on a figure and gives the caption."""


def plot(paper: str, seed: int) -> Plot | None:
    """The picture for a paper, if it has one. The same seed gives the same picture."""
    if paper not in PLOTS:
        return None
    pictures = []
    for size in ((8, 3.2), (3.8, 4.6)):
        with rc_context(_STYLE):
            figure = Figure(figsize=size, layout="constrained")
            caption = PLOTS[paper](figure, np.random.default_rng(seed))
            figure.savefig(svg := StringIO(), format="svg", metadata={"Date": None})
        pictures.append(svg.getvalue())
    return Plot(pictures[0], pictures[1], caption)
