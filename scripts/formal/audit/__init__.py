"""From a Lake project to a verdict: is everything in it proved, and from what?"""

from formal.audit.findings import Audit, Finding, SorryPlace, Verdict
from formal.audit.graph import ALLOWED_AXIOMS
from formal.audit.lock import LockChange, LockComparison, LockError
from formal.audit.run import audit
from formal.audit.settings import Settings, SettingsError

__all__ = [
    "ALLOWED_AXIOMS",
    "Audit",
    "Finding",
    "LockChange",
    "LockComparison",
    "LockError",
    "Settings",
    "SettingsError",
    "SorryPlace",
    "Verdict",
    "audit",
]
