"""Who leads and by how much, in a sentence."""

from tkg.harness.report.results import Results
from tkg.harness.report.scored import ALL, LLM_SUBSET, Scored
from tkg.harness.report.tables import fraction, metric_name, on_all_examples, p_value


def findings(results: Results) -> list[str]:
    """One for each set of examples."""
    return [_finding(part, results) for part in results.by_benchmark() or [results]]


def _finding(part: Results, whole: Results) -> str:
    metric, on = part.scoring.headline, part.benchmark["name"]
    rivals = [s for s in part.systems if not (s.job.is_shortcut or s.is_incomplete)]
    if not rivals:
        return f"On {on}, no system has a complete score."
    # Where some answered only the LLM subset, it is the one ground that all share.
    slice_ = ALL if all(system in on_all_examples(part) for system in rivals) else LLM_SUBSET

    def score(system: Scored, slice_: str = slice_) -> float:
        return float(system.columns[metric][system.slices[slice_]].mean())

    first, *others = sorted(rivals, key=score, reverse=True)
    if others and len(first.records) == len(others[0].records):
        slice_ = ALL
        same = [system for system in rivals if len(system.records) == len(first.records)]
        first, *others = sorted(same, key=lambda system: score(system, ALL), reverse=True)
    on += "'s LLM subset" * (slice_ != ALL or first not in on_all_examples(part))
    stated = f"{metric_name(metric)} {fraction(score(first, slice_))}"
    if not others:
        return f"On {on}, {first.name} has {stated}."
    pair = {first.job.title, others[0].job.title}
    test = next(t for t in whole.comparisons if {t["better"], t["worse"]} == pair)
    if not test["difference"]:
        return f"On {on}, {first.name} and {others[0].name} are level, with {stated}."
    verdict = "significant" if test["p_holm"] < 0.05 else "not significant"
    p = p_value(test["p_holm"])
    return (
        f"On {on}, {first.name} leads with {stated}, {fraction(test['difference'])} ahead of "
        f"{others[0].name}. The lead is {verdict} (adjusted p {'' if '<' in p else '= '}{p})."
    )
