"""Kernel-checked answers about a user's own data.

Each function searches for a bound, has Lean's kernel check it, and returns the certificate.
"""

from formal.certify.certificate import Certificate
from formal.certify.checking import check
from formal.certify.errors import InputError, Rejected
from formal.certify.kinds.allocation import allocation
from formal.certify.kinds.best_arm import best_arm
from formal.certify.kinds.classifier import classifier
from formal.certify.kinds.optimum import optimum
from formal.certify.kinds.risk import risk
from formal.certify.kinds.robustness import robustness
from formal.certify.kinds.sample_size import sample_size
from formal.certify.kinds.shift import shift

__all__ = [
    "Certificate",
    "InputError",
    "Rejected",
    "allocation",
    "best_arm",
    "check",
    "classifier",
    "optimum",
    "risk",
    "robustness",
    "sample_size",
    "shift",
]
