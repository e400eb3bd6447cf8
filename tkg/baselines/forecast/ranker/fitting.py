"""Fits the ranker: goes through the past once to gather lessons, then trains on them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tkg.baselines.forecast.history import History, Questions
from tkg.baselines.forecast.ranker.features import CHUNK, Candidates, Snapshot
from tkg.baselines.forecast.ranker.lists import Lists, lists_for, sample_lists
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
    steps = _latest(
        list(past.questions(1, len(past.days))), _RULE_HEAD_START * settings.max_queries
    )
    taught = _latest(steps, settings.max_queries)
    parts = _lessons(past, steps, len(taught), counts, describe, settings, seed)
    lessons = _joined(parts, sum(int(lists_for(np.diff(s.offsets)).sum()) for s in taught))
    torch.manual_seed(seed)
    model = Ensemble(past.relations, settings)
    _scale(lessons, model)
    count, decay = len(lessons.right), settings.weight_decay
    schedule = settings.schedule.at_least(_LEAST_STEPS, count)
    for network in model.to(device()).networks:
        loss_of = partial(_loss, network, lessons)
        train("Training ranker", network, schedule, count, loss_of, weight_decay=decay)
    return counts.rules(), model.eval()


def _latest(steps: list[Questions], queries: float) -> list[Questions]:
    """The fewest last steps that hold so many queries."""
    totals = np.cumsum([len(asked.queries) for asked in reversed(steps)])
    return steps[-1 - int(totals.searchsorted(queries)) :]


def _lessons(
    past: History,
    steps: list[Questions],
    taught: int,
    counts: RuleCounts,
    describe: Describe,
    settings: RankerSettings,
    seed: int,
) -> Iterator[Lessons]:
    """Go through time, and describe each step's queries with what was known before it."""
    tallier, rng = Tallier(past), np.random.default_rng(seed)
    for asked in track(steps, "Reading the past"):
        tallies = tallier.before(asked.step)
        if asked.step >= steps[-taught].step:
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


def _joined(parts: Iterator[Lessons], most: int) -> Lessons:
    """One table, filled as the parts come. Room that stays unused takes no memory."""
    whole, count = None, 0
    for part in parts:
        whole = whole or Lessons(*(column.new_empty(most, *column.shape[1:]) for column in part))
        for column, values in zip(whole, part, strict=True):
            column[count : count + len(values)] = values
        count += len(part.right)
    if not whole:
        raise HarnessError("ranker has nothing to learn from: no answer has come up before.")
    return Lessons(*(column[:count] for column in whole))


def _scale(lessons: Lessons, model: Ensemble) -> None:
    sample = Lessons(*(column[:: max(1, len(column) // 5_000)] for column in lessons))
    model.scale.fit(sample.features[sample.wrong > 0][::5])
    model.query_scale.fit(sample.query_features)
    lessons.query_features.copy_(model.query_scale(lessons.query_features))
    for features in lessons.features.split(CHUNK):
        features.copy_(model.scale(features))


def _loss(network: Network, lessons: Lessons, batch: list[int]) -> Tensor:
    rows = torch.tensor(batch)
    each = Lessons(*(column.index_select(0, rows).to(device()) for column in lessons))
    query = network.read_query(each.relation, each.query_features)
    return listwise_loss(network(query, each.features.to(fast_dtype())), each.right, each.wrong)
