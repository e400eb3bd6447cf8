"""What is stored of one question and a system's prediction for it."""

from tkg.core.examples import Example, Links, Prediction
from tkg.core.metrics import is_correct
from tkg.graph.graph import Graph
from tkg.graph.plans.executor import execute, read_answer
from tkg.graph.plans.plan import Answer, Plan, Target, key_of, label, type_of
from tkg.harness.values.outcome import Record

_TARGETS: tuple[Target, ...] = ("subject", "object", "start", "end")


def make_record(graph: Graph, example: Example, prediction: Prediction, in_subset: bool) -> Record:
    answers = [] if prediction.error else prediction.answers
    gold = (*example.answers, *example.values)
    outside_ids = [f"outside:{name}" for name in example.outside_answers]
    record: Record = {
        "id": example.id,
        "question": example.text,
        "gold": [*(label(graph, a) for a in gold), *example.outside_answers],
        "gold_ids": [*(answer_id(graph, a) for a in gold), *outside_ids],
        "answers": [label(graph, answer) for answer in answers],
        "answer_ids": [answer_id(graph, answer) for answer in answers],
        "is_set": prediction.is_set,
        "evidence": [graph.fact(fact).as_json() for fact in prediction.evidence],
        "error": prediction.error,
        "prompt": None,
        "reply": None,
        "template": example.template,
        "slices": example.slices,
        "llm_subset": in_subset,
    }
    if prediction.links and (gold_links := example.links):
        record["links"] = _named(graph, prediction.links)
        record["gold_links"] = _named(graph, gold_links)
    if prediction.retrieved is not None:
        record["answer_retrieved"] = _offers_gold(graph, prediction.retrieved, example)
        if example.plan:
            record["evidence_retrieved"] = holds_evidence(graph, prediction.retrieved, example.plan)
    return record | {key: v for key, v in prediction.details.items() if record.get(key) is None}


def answer_id(graph: Graph, answer: Answer) -> str:
    return f"{type_of(answer)}:{key_of(graph, answer)}"


def _named(graph: Graph, links: Links) -> dict[str, list[str]]:
    return {
        "entities": [graph.keys[entity] for entity in links.entities],
        "relations": sorted(graph.relations[relation] for relation in links.relations),
    }


def _offers_gold(graph: Graph, facts: list[int], example: Example) -> bool:
    plan = example.plan
    if plan:  # a year is in many facts; only those of the relation asked about count
        facts = [fact for fact in facts if graph.relation[fact] == plan.relation]
    targets = (plan.answer,) if plan else _TARGETS
    offered = {read_answer(graph, fact, target) for fact in facts for target in targets}
    return any(is_correct(answer, gold) for answer in offered for gold in example.answers)


def holds_evidence(graph: Graph, facts: list[int], plan: Plan) -> bool:
    """Whether the facts include those behind every anchor and hop, and one that gives an answer."""
    result, held = execute(graph, plan), set(facts)
    return held.issuperset(result.support) and not held.isdisjoint(result.facts)
