"""Draws a recipe's questions, splits them and words them."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from tkg.benchmarks.mul2q.anchors import Shard
from tkg.benchmarks.mul2q.drafts import Draft, Drafter
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.mul2q.sampling import Sampler
from tkg.benchmarks.mul2q.splitting import split
from tkg.benchmarks.mul2q.translation import Translator
from tkg.benchmarks.mul2q.wording import Writer
from tkg.core.examples import Example
from tkg.core.progress import track
from tkg.graph.graph import Graph

_QUESTIONS_PER_FACT = 4  # a small graph cannot keep the mix beyond this
_WHOLE = Shard()


def size_on(graph: Graph, recipe: Recipe) -> int:
    return min(recipe.size, _QUESTIONS_PER_FACT * len(graph))


def build_questions(
    graph: Graph, recipe: Recipe, translated: Graph | None = None, shard: Shard = _WHOLE
) -> dict[str, list[Example]]:
    """Train, valid and test questions for a graph that `question_graph` has prepared.

    Every language gets the same plans and splits. `translated` has the labels of the recipe's.
    """
    rng = random.Random(recipe.seed if shard == _WHOLE else f"{recipe.seed} {shard.number}")
    drafter = Drafter(graph)
    size = len(range(shard.number, size_on(graph, recipe), shard.among))
    mixes = [{hops: 1.0} for hops in recipe.hops] if recipe.each_length else [recipe.hops]
    drawn: Iterable[Draft] = chain.from_iterable(
        Sampler(drafter, mix, rng, shard).draw(size) for mix in mixes
    )
    drawn = track(drawn, "Building questions", size * len(mixes)) if shard == _WHOLE else drawn
    drafts = list({draft.plan: draft for draft in drawn}.values())
    writer = (
        Writer(drafter, rng)
        if recipe.language == "en"
        else Translator(drafter, translated or graph, recipe.language, rng)
    )
    splits = {
        name: [
            _example(f"{name}-{i * shard.among + shard.number}", draft, writer, name)
            for i, draft in enumerate(part)
        ]
        for name, part in split(graph, drafts, rng).items()
    }
    # Two plans can come out in the same words, and then neither is a fair question.
    uses = Counter(example.text for part in splits.values() for example in part)
    return {name: [e for e in part if uses[e.text] == 1] for name, part in splits.items()}


def _example(id_: str, draft: Draft, writer: Writer | Translator, split_name: str) -> Example:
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
    if isinstance(writer, Translator):
        kept = {writer.labels[entity] == graph.labels[entity] for entity in draft.plan.entities}
        slices["names"] = "mixed" if len(kept) > 1 else "original" if kept.pop() else "translated"
    template = f"{draft.join}-join: {asked} × {stated} | {' '.join(draft.form)}"
    return Example(id_, wording.text, tuple(draft.result.answers), draft.plan, template, slices)
