from formal import certify

COMMAND = "rows.csv --label truth --prediction guess"
CHANGES = [
    ("lower", "0.02111714", 1, 1),
    ("upper", "0.26528845", 1, 1),
    ("upper", "0.9", 0, 0),
    ("upper", "1e999999999", 2, 2),
    ("inputs.errors", 2, 1, 1),
    ("inputs.total", 31, 1, 1),
    ("inputs.total", -1, 2, 2),
    ("inputs.confidence", "0.96", 1, 1),
    ("inputs.confidence", "1", 2, 2),
]


def call(frame):
    return certify.risk(frame["truth"], frame["guess"])
