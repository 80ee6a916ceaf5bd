from formal import certify

COMMAND = "rows.csv --label sick --score risk --positive yes --recall 0.8"
CHANGES = [
    ("threshold", "0.9", 1, 1),
    ("inputs.threshold", "0.9", 1, 1),
    ("inputs.counts", [53, 7, 14, 46], 1, 1),
    ("inputs.counts", [0, 0, 14, 46], 2, 2),
    ("inputs.positive", "no", 0, 1),
    ("inputs.recall", "0.85", 1, 1),
    ("inputs.specificity", "0.5", 2, 2),
    ("inputs.precision", "0.5", 2, 2),
    ("inputs.grid", ["0", "1"], 2, 2),
    ("inputs.confidence", "0.99", 1, 1),
    ("inputs.varied_units", 0, 0, 1),
]


def call(frame):
    return certify.threshold(frame["sick"], frame["risk"], positive="yes", recall=0.8)
