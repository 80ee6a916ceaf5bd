from formal import certify

COMMAND = "rows.csv --label y --model model.json --l2 0.1"
CHANGES = [
    ("lower", "0.5", 1, 1),
    ("upper", "0.1", 1, 1),
    ("inputs.l2", "1", 1, 1),
    ("inputs.no_intercept", True, 2, 2),
    ("choices.coef", ["1", "0"], 1, 1),
    ("choices.coef", ["1"], 2, 2),
    ("choices.intercept", "0", 1, 1),
    ("inputs.model.coef", ["-1", "3"], 1, 1),
    ("inputs.model.intercept", "-9", 1, 1),
    ("inputs.model.scalers", [{"multiply": ["-1", "1"]}], 1, 1),
    ("inputs.model.classes", ["1", "0"], 1, 1),
    ("inputs.model.features", ["b", "a"], 0, 1),
]
CELL = "x0", 1, "9"


def call(frame):
    return certify.optimum(frame[["a", "b"]], frame["y"], "model.json", l2=0.1)
