"""The two ways in which a certificate is refused."""


class InputError(ValueError):
    """An argument or a file cannot be used. The commands exit with 2."""


class Rejected(Exception):
    """The kernel does not accept the claim, or the data differ. The commands exit with 1."""


def shown(value: object) -> str:
    """A user's value as a message shows it: quoted, short, and with no control character."""
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
