from formal import certify

COMMAND = "--family gaussian --means 1,0.5,0 --sigma 2"
CHANGES = [
    ("lower", "140", 1, 1),
    ("upper", "130", 1, 1),
    ("weights", ["0.4", "0.4", "0.2"], 1, 1),
    ("weights", ["0.5", "0.5"], 2, 2),
    ("inputs.family", "poisson", 2, 2),
    ("inputs.sigma", "1", 1, 1),
    ("inputs.means", ["1", "0.6", "0"], 1, 1),
]


def call(frame):
    return certify.allocation([1, 0.5, 0], "gaussian", sigma=2)
