"""The rejection of a certificate. Unusable input is `formal.data.errors.InputError`."""


class Rejected(Exception):
    """The kernel refuses the claim, or the words, data or model differ. The exit code is 1."""
