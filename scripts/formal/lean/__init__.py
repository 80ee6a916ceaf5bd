"""Lean from Python: the toolchain, Lake projects and a long-lived session."""

from formal.lean.errors import (
    BuildError,
    EvaluationError,
    LeanError,
    ProjectError,
    SessionCrashed,
    SessionTimeout,
    TimeLimitExceeded,
    ToolchainError,
)
from formal.lean.lake import Project
from formal.lean.library import library_root
from formal.lean.session import CheckResult, Message, Session, Sorry
from formal.lean.toolchain import find_toolchain

__all__ = [
    "BuildError",
    "CheckResult",
    "EvaluationError",
    "LeanError",
    "Message",
    "Project",
    "ProjectError",
    "Session",
    "SessionCrashed",
    "SessionTimeout",
    "Sorry",
    "TimeLimitExceeded",
    "ToolchainError",
    "find_toolchain",
    "library_root",
]
