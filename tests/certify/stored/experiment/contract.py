from formal import certify

COMMAND = (
    "rows.csv --arm variant --reward spent --control old --unit user --per-unit sum --range 0,10 "
    "--clip --planned 120 --margin 0.5 --split 1,1 --require gap(mean)>1"
)
CHANGES = [
    ("findings.2.lower", "7.5", 1, 1),
    ("findings.2.estimate", "9", 1, 1),
    ("findings.3.upper", "1000000", 1, 1),
    ("findings.0.upper", None, 2, 2),
    ("decisions.new", "equivalent", 1, 1),
    ("estimated_rows", {"new": 5}, 2, 2),
    ("inputs.successes", [1, 2], 2, 2),
    ("inputs.trials", [3, 4], 2, 2),
    ("inputs.control", "new", 2, 2),
    ("inputs.variants", ["old", "new", "third"], 2, 2),
    ("inputs.range", ["0", "100"], 1, 1),
    ("inputs.clip", False, 0, 2),
    ("inputs.per_unit", "max", 0, 1),
    ("inputs.planned", 10**9, 1, 1),
    ("inputs.once", True, 2, 2),
    ("inputs.margin", "10", 1, 1),
    ("inputs.split", ["9", "1"], 2, 2),
    ("inputs.confidence", "0.96", 1, 1),
    ("inputs.require", ["gap(mean)>9"], 3, 3),
    ("inputs.arms.0.total", "24", 1, 1),
    ("choices.partners", [0, 1], 1, 1),
    ("choices.control.1", [], 1, 1),
    ("choices.arms", [], 1, 1),
]


def call(frame):
    return certify.experiment(
        frame["variant"],
        frame["spent"],
        control="old",
        units=frame["user"],
        per_unit="sum",
        range=(0, 10),
        clip=True,
        planned=120,
        margin=0.5,
        split=[1, 1],
        require="gap(mean)>1",
    )
