"""Graph in, questions out: draw, split, word and count."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tkg.benchmarks.benchmark import Benchmark, Figure
from tkg.benchmarks.mul2q.drafts import Draft, Drafter
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.mul2q.sampling import Sampler
from tkg.benchmarks.mul2q.splitting import split
from tkg.benchmarks.mul2q.wording import Writer
from tkg.benchmarks.mul2q.world import question_graph
from tkg.benchmarks.sources import Source
from tkg.core.examples import Example
from tkg.core.progress import track
from tkg.errors import HarnessError
from tkg.graph.graph import Graph

VERSION = 1  # raised whenever the same graph and recipe would give other questions

_QUESTIONS_PER_FACT = 4  # a small graph cannot keep the mix beyond this


def build_questions(graph: Graph, recipe: Recipe) -> dict[str, list[Example]]:
    """Train, valid and test questions for a graph that `question_graph` has prepared."""
    rng = random.Random(recipe.seed)
    drafter = Drafter(graph)
    size = min(recipe.size, _QUESTIONS_PER_FACT * len(graph))
    drawn = Sampler(drafter, recipe.hops, rng).draw(size)
    drafts = list({d.plan: d for d in track(drawn, "Building questions", size)}.values())
    writer = Writer(drafter, rng)
    splits = {
        name: [_example(f"{name}-{i}", draft, writer, name) for i, draft in enumerate(part)]
        for name, part in split(graph, drafts, rng).items()
    }
    # Two plans can come out in the same words, and then neither is a fair question.
    uses = Counter(example.text for part in splits.values() for example in part)
    return {name: [e for e in part if uses[e.text] == 1] for name, part in splits.items()}


def build_mul2q(source: Source, recipe: Recipe) -> Benchmark:
    facts, set_aside = source.read()
    graph = question_graph(facts)
    splits = build_questions(graph, recipe)
    if not all(splits.values()):
        raise HarnessError(
            f"{source.name} gives only {sum(map(len, splits.values()))} questions, too few to "
            "split. Questions need entities that have several dated facts."
        )
    examples = [example for part in splits.values() for example in part]
    return Benchmark(graph, splits, VERSION, _figures(facts, set_aside, examples))


def pattern_of(example: Example) -> str:
    return example.template.rpartition(" | ")[0]


def _example(id_: str, draft: Draft, writer: Writer, split_name: str) -> Example:
    graph = writer.graph
    wording = writer.write(draft, held_out_verbs=split_name != "train")
    asked, stated = (
        graph.relations[r] for r in (draft.asked.relation, graph.relation[draft.anchor])
    )
    slices = {
        "join": draft.join,
        "hops": str(draft.hops),
        "answer": "entity" if draft.form.answer == "entity" else "time",
        "order": draft.form.relation,
        "wording": "unseen" if wording.unseen else "seen",
        "time": "decisive" if draft.decisive else "incidental",
    }
    if draft.join != "time":
        slices["relations"] = "single" if asked == stated else "multi"
    template = f"{draft.join}-join: {asked} × {stated} | {' '.join(draft.form)}"
    return Example(id_, wording.text, tuple(draft.result.answers), draft.plan, template, slices)


def _figures(facts: Graph, set_aside: int, examples: Sequence[Example]) -> list[Figure]:
    """Our counts beside those published for the paper's benchmark (Table 1, section 3)."""
    relations = [example.links.relations for example in examples if example.links]
    patterns = Counter(map(pattern_of, examples))
    entity_relations = np.unique(
        np.stack([np.concatenate([facts.subject, facts.object]), np.tile(facts.relation, 2)]),
        axis=1,
    )
    joins = Counter(example.slices["join"] for example in examples)
    shares = " / ".join(f"{joins[j] / len(examples):.0%}" for j in ("subject", "object", "time"))
    return [
        Figure("Facts", f"{len(facts):,}", "229k"),
        Figure("Reversed intervals set aside", str(set_aside), ""),
        Figure("Entities", f"{len(facts.keys):,}", "over 200k"),
        Figure("Relations in the graph", str(len(facts.relations)), "292"),
        Figure("SC_KG", f"{entity_relations.shape[1] / len(facts.keys):.2f}", "1.97"),
        Figure("Questions (distinct plans)", f"{len(examples):,}", "960k"),
        Figure("Relations in questions", str(len(set().union(*relations))), "135"),
        Figure("Patterns", str(len(patterns)), "586"),
        Figure("Largest pattern", f"{max(patterns.values()) / len(examples):.1%}", ""),
        Figure("Subject / Object / Time-Join", shares, ""),
        Figure("SC_Q", f"{np.mean([len(used) for used in relations]):.2f}", "2.35"),
    ]
