"""The one family of exceptions that the package raises."""


class LeanError(Exception):
    """Lean could not do what was asked. The message is meant for the user."""


class ToolchainError(LeanError):
    """The version of Lean that is needed is neither present nor installable."""


class ProjectError(LeanError):
    """A folder is not a Lake project that can be worked on."""


class BuildError(LeanError):
    """Modules that are needed do not compile."""


class EvaluationError(LeanError):
    """A term or a statement does not elaborate, cannot be run, or has the wrong type."""


class SessionTimeout(LeanError):
    """Lean did not answer in time. It was stopped, and the next call starts it again."""


class SessionCrashed(LeanError):
    """Lean exited without answering. The next call starts it again."""


class TimeLimitExceeded(LeanError):
    """An audit did not end in the time that it was given. Lean was stopped."""
