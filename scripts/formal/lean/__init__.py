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
from formal.lean.lake import Build, Diagnostic, Project
from formal.lean.library import library_root
from formal.lean.session import CheckResult, Message, Session, Sorry
from formal.lean.toolchain import Toolchain, find_toolchain

__all__ = [
    "Build",
    "BuildError",
    "CheckResult",
    "Diagnostic",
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
    "Toolchain",
    "ToolchainError",
    "find_toolchain",
    "library_root",
]
