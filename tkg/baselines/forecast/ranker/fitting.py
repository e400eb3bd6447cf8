"""Fits the ranker: goes through the past once to gather lessons, then trains on them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tkg.baselines.forecast.history import History, Questions
from tkg.baselines.forecast.ranker.features import CHUNK, Candidates, Snapshot
from tkg.baselines.forecast.ranker.lists import Lists, sample_lists
from tkg.baselines.forecast.ranker.network import Ensemble, Network, listwise_loss
from tkg.baselines.forecast.ranker.rules import RuleCounts, Rules
from tkg.baselines.forecast.ranker.settings import RankerSettings
from tkg.baselines.forecast.ranker.tallies import Tallier
from tkg.baselines.forecast.ranker.walks import strongest_links
from tkg.core.hardware import device, fast_dtype
from tkg.core.progress import track
from tkg.core.training import train
from tkg.errors import HarnessError
from tkg.graph.graph import Ints

Describe = Callable[[Snapshot, Ints], Candidates]

_RULE_HEAD_START = 1.5  # rules are counted over so many times the queries that are trained on
_LEAST_STEPS = 200  # of training, however few the lessons


class Lessons(NamedTuple):
    relation: Tensor
    query_features: Tensor
    features: Tensor
    right: Tensor
    wrong: Tensor


def fit_ranker(
    past: History, describe: Describe, settings: RankerSettings, seed: int
) -> tuple[Rules, Ensemble]:
    counts = RuleCounts(past.relations)
    parts = list(_lessons(past, counts, describe, settings, np.random.default_rng(seed)))
    if not parts:
        raise HarnessError("ranker has nothing to learn from: no answer has come up before.")
    torch.manual_seed(seed)
    model = Ensemble(past.relations, settings)
    lessons = _scaled(parts, model)
    count, decay = len(lessons.right), settings.weight_decay
    schedule = settings.schedule.at_least(_LEAST_STEPS, count)
    for network in model.to(device()).networks:
        loss_of = partial(_loss, network, lessons)
        train("Training ranker", network, schedule, count, loss_of, weight_decay=decay)
    return counts.rules(), model.eval()


def _lessons(
    past: History,
    counts: RuleCounts,
    describe: Describe,
    settings: RankerSettings,
    rng: np.random.Generator,
) -> Iterator[Lessons]:
    """Go through time, and describe each step's queries with what was known before it."""
    tallier, steps = Tallier(past), list(past.questions(1, len(past.days)))
    left = sum(len(asked.queries) for asked in steps)
    for asked in track(steps, "Reading the past"):
        left -= len(asked.queries)
        if left >= _RULE_HEAD_START * settings.max_queries:
            continue
        tallies = tallier.before(asked.step)
        if left < settings.max_queries:
            links = strongest_links(tallier.layout, tallies)
            snapshot = Snapshot(tallier.layout, tallies, links, counts.rules())
            for chunk in asked.chunks(CHUNK):
                found = describe(snapshot, chunk.queries)
                lists = sample_lists(found, chunk, past.entities, settings.negatives, rng)
                if len(lists.query):
                    yield _gathered(chunk, found, lists)
        counts.add(tallier.layout, tallies, asked)


def _gathered(asked: Questions, found: Candidates, lists: Lists) -> Lessons:
    about = asked.queries[lists.query, 1], found.query_features[lists.query]
    features = found.features.take(lists.rows, axis=0)
    lessons = Lessons(*map(torch.from_numpy, (*about, features, lists.right, lists.wrong)))
    return lessons._replace(features=lessons.features.bfloat16())  # half the memory


def _scaled(parts: list[Lessons], model: Ensemble) -> Lessons:
    """One table of all the parts, which are used up as it is filled."""
    count = sum(len(part.right) for part in parts)
    sample = parts[:: max(1, count // 5_000)]
    model.scale.fit(torch.cat([part.features[part.wrong > 0][::5] for part in sample]))
    model.query_scale.fit(torch.cat([part.query_features for part in sample]))
    whole = Lessons(*(column.new_empty(count, *column.shape[1:]) for column in parts[0]))
    while parts:
        relation, about, features, right, wrong = parts.pop()
        scaled = relation, model.query_scale(about), model.scale(features), right, wrong
        for column, values in zip(whole, scaled, strict=True):
            column[count - len(right) : count] = values
        count -= len(right)
    return whole


def _loss(network: Network, lessons: Lessons, batch: list[int]) -> Tensor:
    rows = torch.tensor(batch)
    each = Lessons(*(column.index_select(0, rows).to(device()) for column in lessons))
    query = network.read_query(each.relation, each.query_features)
    return listwise_loss(network(query, each.features.to(fast_dtype())), each.right, each.wrong)
