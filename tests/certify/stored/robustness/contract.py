from formal import certify

COMMAND = "rows.csv --label y --model model.json --epsilon 0.01 --kappa 1"
CHANGES = [
    ("lower", "0.02", 1, 1),
    ("upper", "0.02", 1, 1),
    ("inputs.epsilon", "0.02", 1, 1),
    ("inputs.epsilon", "-1", 2, 2),
    ("inputs.kappa", "0.5", 1, 1),
    ("inputs.norm", "3", 2, 2),
    ("choices.best", -1, 2, 2),
    ("choices.worst", -1, 2, 2),
    ("choices.exact", 1, 2, 2),
    ("inputs.model.coef", ["-1", "3"], 1, 1),
    ("inputs.model.intercept", "-9", 1, 1),
    ("inputs.model.scalers", [{"multiply": ["-1", "1"]}], 1, 1),
    ("inputs.model.classes", ["1", "0"], 1, 1),
    ("inputs.model.features", ["b", "a"], 0, 1),
]
CELL = "x0", 1, "9"


def call(frame):
    return certify.robustness(frame[["a", "b"]], frame["y"], "model.json", epsilon=0.01, kappa=1)
