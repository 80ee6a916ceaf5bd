"""The kinds of certificate. Each is one module here, and one folder of `Formal/Certificate`."""

from formal.certify.certificate import Certificate
from formal.certify.kinds.allocation import AllocationCertificate
from formal.certify.kinds.best_arm import BestArmCertificate
from formal.certify.kinds.classifier import ClassifierCertificate
from formal.certify.kinds.optimum import OptimumCertificate
from formal.certify.kinds.risk import RiskCertificate
from formal.certify.kinds.robustness import RobustnessCertificate
from formal.certify.kinds.sample_size import SampleSizeCertificate
from formal.certify.kinds.shift import ShiftCertificate

_CLASSES: tuple[type[Certificate], ...] = (
    RiskCertificate,
    RobustnessCertificate,
    ShiftCertificate,
    ClassifierCertificate,
    OptimumCertificate,
    BestArmCertificate,
    AllocationCertificate,
    SampleSizeCertificate,
)

KINDS: dict[str, type[Certificate]] = {each.model_fields["kind"].default: each for each in _CLASSES}
