"""From a Lake project to a verdict: is everything in it proved, and from what?"""

from formal.audit.findings import Audit, Finding, Verdict
from formal.audit.lock import LockError
from formal.audit.run import audit
from formal.audit.settings import Settings, SettingsError

__all__ = ["Audit", "Finding", "LockError", "Settings", "SettingsError", "Verdict", "audit"]
