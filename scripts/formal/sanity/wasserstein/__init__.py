"""Checks of the Wasserstein risk bounds."""

from formal.sanity.wasserstein import risks, robust, shift

PARTS = (risks.PAPER, robust.AFFINE, robust.LOGISTIC, robust.RADIUS, shift.PAPER)
