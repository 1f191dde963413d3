"""The features of a hand, as codes and in words."""

from fouine_sim.findings import Row
from fouine_sim.language import english, marked, tr

FEATURES = {
    "side_ace": marked("a side ace"),
    "trump": marked("one more trump"),
    "trump_ace": marked("the ace of trumps"),
    "trump_king": marked("the king of trumps"),
    "void": marked("a void"),
    "ten": marked("a ten"),
    "five": marked("a five"),
}


def feature_columns(code: str) -> Row:
    return {"feature": english(FEATURES[code]), "feature_code": code}


def feature_code(row: Row) -> str:
    by_text = {text: code for code, text in FEATURES.items()}
    return row.get("feature_code") or by_text[row["feature"]]


def feature_in_words(row: Row) -> str:
    return tr(FEATURES[feature_code(row)])
