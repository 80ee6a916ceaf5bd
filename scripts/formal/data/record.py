"""Validated records, and the types of their numeric fields."""

from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
)

from formal.data.decimals import Exact, exact, whole
from formal.data.errors import InputError, shown


class Record(BaseModel):
    """Immutable data that may come from a file. An unknown field is refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def of(cls, **fields: object) -> Self:
        """Make one, or raise `InputError` with the first field that is wrong."""
        return cls.read(fields)

    @classmethod
    def read(cls, fields: object) -> Self:
        """`of`, for parsed JSON."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors(include_url=False, include_input=False)[0]
            place = ".".join(map(str, first["loc"]))
            if first["type"] == "extra_forbidden":
                raise InputError(f"there is no field {shown(place)}") from None
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{repr(place)[1:-1]}: {cause}" if place else cause) from None


def _positive(value: Exact) -> Exact:
    if value <= 0:
        raise InputError(f"must be positive, not {value}")
    return value


def _nonnegative(value: Exact) -> Exact:
    if value < 0:
        raise InputError(f"must not be negative, but is {value}")
    return value


def _probability(value: Exact) -> Exact:
    if not 0 < value < 1:
        raise InputError(f"must be strictly between 0 and 1, such as 0.95, not {value}")
    return value


Number = Annotated[Exact, PlainValidator(exact), PlainSerializer(str, return_type=str)]
"""A decimal, which JSON holds as text."""
Positive = Annotated[Number, AfterValidator(_positive)]
Nonnegative = Annotated[Number, AfterValidator(_nonnegative)]
Probability = Annotated[Number, AfterValidator(_probability)]
Whole = Annotated[int, PlainValidator(whole)]
