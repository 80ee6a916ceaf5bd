from formal import certify

COMMAND = (
    "rows.csv --label truth --prediction guess --score score --baseline old --group site "
    "--unit user --positive spam --metric auc --metric brier --require recall>=0.5"
)
CHANGES = [
    ("findings.0.lower", "0.8", 1, 1),
    ("findings.0.estimate", "0.99", 1, 1),
    ("findings.0.upper", None, 2, 2),
    ("findings.0.metric", "precision", 2, 2),
    ("choices.0", {"by": "range"}, 1, 1),
    ("choices.0.blocks", [10**9, 1], 2, 2),
    ("inputs.model", "model.json", 2, 2),
    ("inputs.metrics", ["auc"], 2, 2),
    ("inputs.positive", "ham", 1, 1),
    ("inputs.reference", "south", 2, 2),
    ("inputs.require", ["recall>=0.99"], 3, 3),
    ("inputs.confidence", "0.96", 1, 1),
    ("inputs.table.0.4", 1000, 1, 1),
    ("inputs.table.0.4", 0, 2, 2),
    ("inputs.pairs.0.total", "400", 1, 1),
    ("inputs.errors.0.squares", "1000", 2, 2),
    ("inputs.varied_units", 0, 0, 1),
]


def call(frame):
    return certify.metrics(
        frame["truth"],
        frame["guess"],
        scores=frame["score"],
        baseline=frame["old"],
        groups=frame["site"],
        units=frame["user"],
        positive="spam",
        metrics=["auc", "brier"],
        require=["recall>=0.5"],
    )
