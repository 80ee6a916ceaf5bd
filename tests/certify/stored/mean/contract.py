from formal import certify

COMMAND = (
    "rows.csv --value new --baseline old --group topic --unit question --range 0,10 --clip "
    "--require mean>=6"
)
CHANGES = [
    ("findings.0.lower", "7.5", 1, 1),
    ("findings.0.estimate", "9", 1, 1),
    ("findings.0.upper", None, 2, 2),
    ("choices.3.groups", None, 1, 1),
    ("inputs.range", ["0", "20"], 1, 1),
    ("inputs.clip", False, 0, 2),
    ("inputs.reference", "math", 2, 2),
    ("inputs.require", ["mean>=9"], 3, 3),
    ("inputs.confidence", "0.96", 1, 1),
    ("inputs.values.total", "600", 2, 2),
    ("inputs.values.count", 81, 2, 2),
    ("inputs.values.squares", "-1", 2, 2),
    ("inputs.groups.0.0", "zoology", 2, 2),
    ("inputs.differences.total", "100", 1, 1),
    ("inputs.differences.count", 81, 2, 2),
    ("inputs.differences.squares", "-1", 2, 2),
    ("inputs.by_unit", False, 0, 1),
]


def call(frame):
    return certify.mean(
        frame["new"],
        baseline=frame["old"],
        groups=frame["topic"],
        units=frame["question"],
        range=(0, 10),
        clip=True,
        require=["mean>=6"],
    )
