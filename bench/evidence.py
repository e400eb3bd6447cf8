"""How often a short prompt of the focused retriever holds all the facts that a question needs.

    python bench/evidence.py --suite multitq --data FOLDER

MultiTQ has no gold plans. Here a question's plan is the likeliest of the planner's candidates that
gives a gold answer and no wrong one, and a question without such a plan counts as a miss.
"""

import argparse
import statistics

from timing import show

from tkg import prompts
from tkg.core.examples import Example, Question
from tkg.core.metrics import is_correct
from tkg.graph.plans.plan import Plan
from tkg.harness.run.data import prepare_data
from tkg.harness.run.models import fitted
from tkg.harness.run.request import Request, plan_run
from tkg.harness.tasks.qa.records import holds_evidence
from tkg.llm.budget import most_that_fit

BUDGET = 400  # tokens, for the whole prompt


def right_plan(example: Example, search: object) -> Plan | None:
    for reading, result, _ in search.candidates():
        if all(any(is_correct(a, gold) for gold in example.answers) for a in result.answers):
            return reading.plan()
    return None


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--suite", default="mul2q")
    parser.add_argument("--data")
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    plan = plan_run(
        Request(options.suite, ["llm-rag"], options.data, settings={"retriever": "focused"})
    )
    evaluation = prepare_data(plan).first
    benchmark = evaluation.benchmark
    rag, graph = fitted(plan.entries[0], evaluation.training, 0)[0], benchmark.graph
    examples = benchmark.splits[options.split]
    texts = [example.text for example in examples]
    found = rag.retriever.retrieve(list(map(Question, texts)))
    searches = rag.helpers["planner"].reader.searches(texts)
    held, tokens = [], []
    for example, (facts, *_), search in zip(examples, found, searches, strict=True):

        def tokens_with(count: int, facts: list[int] = facts, text: str = example.text) -> int:
            lines = "\n".join(str(graph.fact(fact)) for fact in sorted(facts[:count]))
            return rag.llm.count_tokens(prompts.render("qa_rag", facts=lines, question=text))

        count = most_that_fit(len(facts), tokens_with, BUDGET) or 0
        needed = example.plan or right_plan(example, search)
        held.append(bool(needed) and holds_evidence(graph, facts[:count], needed))
        tokens.append(tokens_with(count))
    show(f"evidence held, % of {len(held):,} questions", 100 * statistics.mean(held), ">= 95")
    show("prompt tokens, mean", statistics.mean(tokens))
    show("prompt tokens, most", max(tokens), f"<= {BUDGET}")


if __name__ == "__main__":
    main()
