from formal import certify

COMMAND = "rows.csv --label price --prediction guess --coverage 0.8"
CHANGES = [
    ("half_width", "70", 1, 1),
    ("inputs.half_width", "70", 1, 1),
    ("inputs.outside", 7, 1, 1),
    ("inputs.outside", 0, 0, 1),
    ("inputs.rows", 50, 1, 1),
    ("inputs.coverage", "0.85", 1, 1),
    ("inputs.confidence", "0.99", 1, 1),
    ("inputs.varied_units", 0, 0, 1),
]


def call(frame):
    return certify.conformal(frame["price"], frame["guess"], coverage=0.8)
