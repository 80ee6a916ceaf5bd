from formal import certify

COMMAND = "rows.csv --label y --model model.json"
CHANGES = [
    ("lower", "0.01", 1, 1),
    ("upper", "0.5", 1, 1),
    ("inputs.confidence", "0.99", 1, 1),
    ("inputs.feature_bound", "100", 1, 1),
    ("choices.flip_cost", 8, 2, 2),
    ("choices.intercept_bound", 5, 2, 2),
    ("choices.radius", "1/0", 2, 2),
    ("choices.bought", -1, 2, 2),
    ("choices.exact", 1, 2, 2),
    ("inputs.model.coef", ["-1", "3"], 1, 1),
    ("inputs.model.intercept", "-9", 1, 1),
    ("inputs.model.scalers", [{"multiply": ["-1", "1"]}], 1, 1),
    ("inputs.model.classes", ["1", "0"], 1, 1),
    ("inputs.model.features", ["b", "a"], 0, 1),
]
CELL = "x0", 1, "9"


def call(frame):
    return certify.classifier(frame[["a", "b"]], frame["y"], "model.json")
