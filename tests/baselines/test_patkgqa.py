"""`patkgqa` is the paper's model, and each switch changes one of its parts and no other."""

from dataclasses import replace
from statistics import NormalDist

import pytest
import torch

from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.baselines.qa.patkgqa.plus import PatkgqaPlusSystem
from tkg.baselines.qa.patkgqa.system import PatkgqaSystem
from tkg.baselines.qa.settings import PatkgqaSettings
from tkg.core.examples import Example, Links
from tkg.graph.plans.plan import Plan
from tkg.graph.times import Time
from tkg.harness.run.request import Request, plan_run
from tkg.retrievers.mentions import locate

GRAPH = graph_of(PRESIDENTS)
OFFICE, OBAMA = GRAPH.entity_ids[PRESIDENT], GRAPH.entity_ids["Barack Obama"]
LINKED = locate(GRAPH, f"Who was {PRESIDENT} before Barack Obama?", Links((OFFICE, OBAMA)))
PARTS = "subgraph", "types", "timeline"


def untrained(*parts, kind=PatkgqaSystem):
    system = kind(PatkgqaSettings(**{part: part in parts for part in PARTS}), GRAPH)
    torch.manual_seed(0)
    system.model = system.make_model(system._blank_embeddings())
    return system, system.encode([LINKED])


def chances(*parts):
    system, batch = untrained(*parts)
    output = system.model(batch)
    return output.logits[0].detach().softmax(0), output.distance.item(), batch[0].candidates


def test_the_base_is_tempoqr_and_only_ours_has_heads_for_a_plan():
    system, batch = untrained()
    assert system.model(batch).logits.equal(system.model.base(batch))
    paper, ours = (
        {name.partition(".")[0] for name in untrained(kind=kind)[0].model.state_dict()}
        for kind in (PatkgqaSystem, PatkgqaPlusSystem)
    )
    assert ours - paper == {"sharpness", "to_link", "to_role", "to_source"}


def test_the_subgraph_only_rules_out_the_answers_outside_it():
    (base, *_), (found, _, candidates) = chances(), chances("subgraph")
    inside = sorted(set(candidates.answer.tolist()))
    assert GRAPH.entity_ids["Al Gore"] not in inside
    assert found[inside].tolist() == pytest.approx(base[inside] / base[inside].sum(), abs=1e-5)


def test_the_timeline_is_a_standard_gaussian_and_leaves_the_answers_outside_alone():
    (base, *_), (found, predicted, candidates) = chances(), chances("timeline")
    outside = sorted(set(range(len(base))) - set(candidates.answer.tolist()))
    assert found[outside].tolist() == pytest.approx(base[outside], rel=1e-4)
    system, batch = untrained("timeline")
    model, bush = system.model, GRAPH.entity_ids["George W. Bush"]
    weight = torch.nn.functional.softplus(model.weigh_answer(model.base.entities[bush])).item()
    [score] = model(batch).candidate_scores[candidates.answer == bush].tolist()
    assert score == pytest.approx(NormalDist().pdf(-1 - predicted) * weight, abs=1e-5)


def test_only_ours_reads_the_distance_label_from_the_gold_plan():
    plan = Plan(None, GRAPH.relations.index("position held"), OFFICE, "end")
    example = Example("", LINKED.text, (Time(2009),), plan)

    def label(kind, example):
        system, [question] = untrained(*PARTS, kind=kind)
        return system._gold_distance(question, system.vocabulary.ids(Time(2009)), example)

    assert label(PatkgqaSystem, example) == label(PatkgqaSystem, replace(example, plan=None)) == 0
    assert label(PatkgqaPlusSystem, example) == -1  # the end of the term before


def test_the_ablation_has_the_rows_of_table_5_and_ends_with_ours():
    entries = plan_run(Request("mul2q-ablation")).entries
    assert [(e.name, [p for p in PARTS if getattr(e.settings, p)]) for e in entries] == [
        *(("patkgqa", parts) for parts in ([], *([part] for part in PARTS), list(PARTS))),
        ("patkgqa-plus", list(PARTS)),
    ]
