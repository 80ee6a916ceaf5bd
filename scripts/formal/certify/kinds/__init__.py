"""The kinds of certificate. Each is one module here, and one folder of `Formal/Certificate`."""

from formal.certify.certificate import Certificate
from formal.certify.kinds.risk import RiskCertificate
from formal.certify.kinds.robustness import RobustnessCertificate

_CLASSES: tuple[type[Certificate], ...] = (
    RiskCertificate,
    RobustnessCertificate,
)

KINDS: dict[str, type[Certificate]] = {each.model_fields["kind"].default: each for each in _CLASSES}
