"""The options that name an exponential family, which `best-arm` and `allocation` share."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from formal.certify.certificate import Certificate
from formal.certify.options import Option
from formal.certify.terms import lean_rat
from formal.data.column import folded
from formal.data.errors import InputError, shown
from formal.data.record import Positive
from formal.numerics.families import FAMILIES, Family


def _known(name: str) -> str:
    if folded(name) not in FAMILIES:
        raise InputError(f"must be one of {', '.join(FAMILIES)}, not {shown(name)}")
    return folded(name)


class Arms(Certificate.Options):
    """The family of the arms' rewards."""

    family: Annotated[
        str, AfterValidator(_known), Option("F", f"One of {', '.join(FAMILIES)}.")
    ] = "bernoulli"
    sigma: Annotated[
        Positive | None, Option("S", "The known standard deviation of Gaussian rewards.")
    ] = None

    @model_validator(mode="after")
    def _sigma(self) -> Self:
        if self.family == "gaussian" and self.sigma is None:
            raise InputError(
                "The gaussian family needs sigma, the known standard deviation of the rewards. If "
                "you do not know it, use `formal certify experiment` with --range."
            )
        if self.family != "gaussian" and self.sigma is not None:
            raise InputError("sigma goes with the gaussian family, and with no other")
        return self

    @property
    def law(self) -> Family:
        """The family, for exact arithmetic."""
        return replace(FAMILIES[self.family], sigma=Fraction(self.sigma or 1))

    def lean_family(self) -> str:
        """A term of type `Family`."""
        return f"(.gaussian {lean_rat(self.sigma)})" if self.sigma else f".{self.family}"
