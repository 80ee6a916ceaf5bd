"""From an audit and the sanity checks to one verdict, and to a static site that shows it."""

from formal.report.site import claim_folder, write_site
from formal.report.verification import Verification, verify_library

__all__ = ["Verification", "claim_folder", "verify_library", "write_site"]
