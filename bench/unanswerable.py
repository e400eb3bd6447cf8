"""How often the planner declines questions that the graph can no longer answer.

    python bench/unanswerable.py --suite multitq --data FOLDER [--split valid]

Half of the questions lose an entity that they name: those entities leave the graph with all their
facts, and the name index is built again. Each of the others is asked on its own copy of the graph,
which lacks the facts of the entity asked about under the relation asked about. Which these are is
taken from the planner's own correct reading on the whole graph. The model is not trained again.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace

import numpy as np

from tkg.baselines.qa.planner.system import Planner
from tkg.core.examples import Example, Question
from tkg.core.metrics import first_gold_rank
from tkg.graph.graph import Graph
from tkg.harness.run.data import prepare_data
from tkg.harness.run.models import fitted
from tkg.harness.run.request import Request, plan_run


def measure(planner: Planner, examples: list[Example], count: int) -> dict[str, float]:
    graph, rng = planner.graph, random.Random(0)
    examples = rng.sample(examples, min(len(examples), 2 * count))
    cases: dict[str, list[tuple[str, int, int]]] = {"entity removed": [], "facts removed": []}
    searches = planner.reader.searches([example.text for example in examples])
    for example, search in zip(examples, searches, strict=True):
        right = (
            c
            for c in search.candidates()
            if first_gold_rank(c.result.answers, example.answers) == 1
        )
        if (found := next(right, None)) and sum(map(len, cases.values())) < count:
            cast, kind = found.reading.cast, min(cases, key=lambda kind: len(cases[kind]))
            named = rng.choice(cast.referents).match.entity
            entity = named if kind == "entity removed" else cast.pivot.entity
            cases[kind].append((example.text, entity, found.reading.asked >> 1))

    shares = {}
    for kind, made in cases.items():
        texts = [Question(text) for text, _, _ in made]
        if kind == "entity removed":
            smaller = _without_entities(graph, {entity for _, entity, _ in made})
            predictions = planner.on_graph(smaller).predict(texts)
        else:
            predictions = [
                planner.on_graph(_without_facts(graph, entity, relation)).predict([text])[0]
                for text, (_, entity, relation) in zip(texts, made, strict=True)
            ]
        shares[kind] = sum(not prediction.answers for prediction in predictions) / len(texts)
        reasons = Counter(
            prediction.details.get("reason", "answered") for prediction in predictions
        )
        print(f"{kind}: no answer for {shares[kind]:.3f} of {len(texts)}; {dict(reasons)}")
    return shares


def _without_entities(graph: Graph, entities: set[int]) -> Graph:
    kept = np.array([entity not in entities for entity in range(len(graph.keys))])
    columns = graph.columns[:, kept[graph.subject] & kept[graph.object]]
    columns[[2, 4]] = (kept.cumsum() - 1)[columns[[2, 4]]]
    keys, labels = (np.array(names, object)[kept].tolist() for names in (graph.keys, graph.labels))
    return Graph(keys, labels, graph.relations, np.ascontiguousarray(columns))


def _without_facts(graph: Graph, entity: int, relation: int) -> Graph:
    gone = ((graph.subject == entity) | (graph.object == entity)) & (graph.relation == relation)
    return replace(graph, columns=np.ascontiguousarray(graph.columns[:, ~gone]))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--suite", required=True)
    parser.add_argument("--data")
    parser.add_argument("--split", default="test")
    parser.add_argument("--questions", type=int, default=500)
    options = parser.parse_args()
    plan = plan_run(Request(options.suite, ["planner"], options.data))
    evaluation = prepare_data(plan).first
    benchmark = evaluation.benchmark
    planner, _ = fitted(plan.entries[0], evaluation.training, 0)
    assert isinstance(planner, Planner)
    shares = measure(planner, benchmark.splits[options.split], options.questions)
    print(f"both: {sum(shares.values()) / len(shares):.3f} (target: 0.90)")


if __name__ == "__main__":
    main()
