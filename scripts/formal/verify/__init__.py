"""The whole run over the library, and its verdict."""

from formal.verify.verdict import Verification, verify_library

__all__ = ["Verification", "verify_library"]
