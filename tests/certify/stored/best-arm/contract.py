from formal import certify

COMMAND = "rows.csv --arm variant --reward bought"
CHANGES = [
    ("best", "old", 1, 1),
    ("best", None, 1, 1),
    ("best", 0, 2, 2),
    ("lower", "19.3", 1, 1),
    ("upper", "19.2", 1, 1),
    ("next_shares", ["1"], 2, 2),
    ("estimated_trials", 5, 0, 0),
    ("inputs.family", "poisson", 1, 1),
    ("inputs.sigma", "1", 2, 2),
    ("inputs.confidence", "0.99999999", 1, 1),
    ("inputs.counts", [50, 51], 1, 1),
    ("inputs.totals", ["41", "10"], 1, 1),
    ("inputs.labels", ["old", "new"], 1, 1),
    ("choices.leader", 1, 1, 1),
    ("choices.rival", 2, 2, 2),
    ("choices.threshold", "1", 1, 1),
]


def call(frame):
    return certify.best_arm(frame["variant"], frame["bought"].astype(bool))
