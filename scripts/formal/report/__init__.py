"""A static site that shows a verification. It decides nothing."""

from formal.report.site import claim_folder, write_site
from formal.verify import Verification, verify_library

__all__ = ["Verification", "claim_folder", "verify_library", "write_site"]
