"""The error for unusable input, and how a message shows a user's text."""

from collections.abc import Sequence


class InputError(ValueError):
    """An argument or a file cannot be used. The commands exit with 2."""


class OtherAnswers(InputError):
    """An estimator's own predictions are not those of the rule that was read from it."""


def shown(value: object) -> str:
    """A user's value as a message shows it: quoted, short, and with no control character."""
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:37]}...")


def listing(names: Sequence[object]) -> str:
    """The first few names, for a message."""
    return ", ".join(map(shown, names[:12])) + (", ..." if len(names) > 12 else "")
