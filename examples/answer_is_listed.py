"""A metric of your own: whether a gold answer is among the stored answers at all."""


def answer_is_listed(record: dict[str, list[str]]) -> float:
    return float(any(gold in record["answers"] for gold in record["gold"]))
