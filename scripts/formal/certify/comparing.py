"""Whether a certificate is about the rows that it holds, a user's rows, and a user's model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from formal.certify.certificate import Certificate
from formal.certify.errors import Rejected
from formal.certify.options import options_of
from formal.certify.source import Source
from formal.data.column import folded
from formal.data.errors import InputError, OtherAnswers, shown
from formal.data.tables import Reading


def compare(
    certificate: Certificate,
    data: object = None,
    model: object = None,
    columns: Mapping[str, str | None] | None = None,
    how: Reading | None = None,
    *,
    loose: bool = False,
) -> Certificate:
    """The certificate with the rows that the kernel needs, and with what was and was not compared.

    `loose` is for format 1, which had one spelling for each number.
    """
    inputs, said = _with_model(certificate, model), []
    names = {role: name for role, name in (columns or {}).items() if name is not None}
    source = None
    if certificate.has_cells:
        source = Source.of_cells(certificate.cells)
        _require_roles(certificate, source.columns)
        _compare(certificate, certificate.inputs, source, "the certificate's own rows")
    if data is not None:
        where = shown(data) if isinstance(data, str | Path) else "the frame"
        source = _source(certificate, inputs, data, names, how or Reading())
        source.loose = loose
        said.append(_compare(certificate, inputs, source, where))
    elif names:
        raise InputError(f"--{next(iter(names))} names a column of --data, which is not given.")
    elif source is None and certificate.about_rows:
        raise InputError(
            f"This {certificate.kind} certificate is about rows that it does not hold. Give them "
            "with --data, or ask its maker for one that was saved with --with-rows."
        )
    elif certificate.columns:
        said.append(
            "No data were compared, so all that is said of the rows rests on the word of whoever "
            "made the certificate. To compare them, give --data."
        )
    if getattr(inputs, "model", None) is not None:
        name = shown(model) if isinstance(model, str | Path) else "the one that was given"
        own = "No model was compared: it is the certificate's own. See --model."
        said.append(own if model is None else f"The model is {name}.")
        if source and hasattr(model, "predict"):
            said += _ask_estimator(certificate, inputs, source, model, data)
    return certificate.holding(source.cells if source else None, said)


def _ask_estimator(
    certificate: Certificate, inputs: Any, source: Source, estimator: object, data: object
) -> list[str]:
    """Compare its own predictions with the claim's rule, or say why that cannot be done."""
    x = data
    try:
        if isinstance(data, str | Path | None):
            import numpy as np

            x = np.array([column.cells for column in source.feature_columns], dtype=float).T
        certificate.adopt(dict(inputs), source, estimator, x)
    except OtherAnswers as error:
        raise Rejected(f"The model differs from the certificate's. {error}") from None
    except ValueError:
        return ["The estimator's own predictions were not compared. For that, give a data frame."]
    return []


def _with_model(certificate: Certificate, given: object) -> Any:
    """The inputs with the user's model, which then says which columns are its features."""
    inputs: Any = certificate.inputs
    if given is None:
        return inputs
    loads = {name: option.load for name, _, option, _ in options_of(certificate.Options)}
    if not (load := loads.get("model")) or inputs.model is None:
        raise InputError(f"This {certificate.kind} certificate holds no model, so omit --model.")
    model: Any = load(given)
    named = model.features and inputs.model.features
    same_names = not named or [*map(folded, model.features)] == [
        *map(folded, inputs.model.features)
    ]
    if model.rule() != inputs.model.rule() or not same_names:
        raise Rejected("The model differs from the certificate's.")
    ours = inputs.model.model_copy(update={"features": model.features})
    return inputs.model_copy(update={"model": ours})


def _require_roles(certificate: Certificate, roles: Mapping[str, object]) -> None:
    needed = set(certificate.columns)
    if not (needed and needed <= roles.keys() <= needed | set(certificate.optional_columns)):
        wanted = ", ".join(certificate.columns) or "none"
        raise InputError(f"The columns of a {certificate.kind} certificate are: {wanted}.")


def _source(
    certificate: Certificate, inputs: Any, data: object, given: Mapping[str, str], how: Reading
) -> Source:
    if not certificate.columns:
        raise InputError(f"This {certificate.kind} certificate is about no rows, so omit --data.")
    stored = certificate.data
    roles = stored.columns if stored else dict.fromkeys(certificate.columns)
    if extra := given.keys() - roles.keys():
        raise InputError(f"The certificate was made with no {min(extra)} column, so omit it.")
    names = {role: name for role, each in roles.items() if (name := given.get(role, each))}
    if missing := [f"--{role}" for role in roles if role not in names]:
        raise InputError(f"The certificate names no columns. Give {' and '.join(missing)}.")
    spellings = [label for each in (stored.classes if stored else {}).values() for label in each]
    how = how.model_copy(update={"literal": how.literal + spellings})
    features = certificate.features(inputs)
    if isinstance(data, str | Path):
        source = Source.of_file(Path(data), names, features, how)
    else:
        source = Source.of_frame(data, names, features, how)
    source.spellings = stored.classes if stored else {}
    return source


def _compare(certificate: Certificate, inputs: Any, source: Source, where: str) -> str:
    summary = certificate.summarise(inputs, source)
    stored, found = certificate.data, source.data()
    if stored and any(found.classes.get(role) != each for role, each in stored.classes.items()):
        raise Rejected(f"The data differ: there are other classes in {where}.")
    if stored and stored.rows != found.rows:
        cause = f"there are {found.rows:,} rows in {where}, and the certificate has {stored.rows:,}"
        raise Rejected(f"The data differ: {cause}.")
    theirs = dict(certificate.Inputs.read(dict(inputs) | dict(summary)))
    for name in summary.keys() - {"model"}:
        if theirs[name] != (ours := getattr(inputs, name)):
            cause = f"{name} is {shown(theirs[name])} in {where}, and {shown(ours)} in the claim"
            raise Rejected(f"The data differ: {cause}.")
    columns = "; ".join(f"{role} {name!r}" for role, name in found.columns.items())
    if stored is None or stored.sha256 is None:
        if certificate.about_rows:
            raise InputError("This certificate is about rows, but has no digest of them.")
        return (
            f"The counts and totals are those of {where}, in the columns {columns}. The rows "
            "themselves were not compared, since the certificate has no digest of them."
        )
    if (stored.sha256, stored.classes) != (found.sha256, found.classes):
        raise Rejected(f"The data differ: the cells of {where} do not have the stored digest.")
    return f"The data are those of {where}, in the columns {columns}: the digests agree."
