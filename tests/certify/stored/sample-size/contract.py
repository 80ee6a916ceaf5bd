from formal import certify

COMMAND = "--epsilon 0.05 --hypotheses 1"
CHANGES = [
    ("lower", "601", 1, 1),
    ("upper", "599", 1, 1),
    ("upper", "700", 0, 0),
    ("upper", "600.5", 2, 2),
    ("inputs.epsilon", "0.04", 1, 1),
    ("inputs.confidence", "0.96", 1, 1),
    ("inputs.hypotheses", 2, 1, 1),
    ("inputs.vc_dim", 2, 2, 2),
    ("inputs.two_sided", True, 1, 1),
]


def call(frame):
    return certify.sample_size(0.05, hypotheses=1)
