"""Checks of the general mathematics."""

from formal.sanity.foundation import betting, interval, rates, sequence

PARTS = (sequence.PAPER, interval.PAPER, rates.INTERVALS, betting.PAPER)
