"""Fits the ranker: goes through the past once to gather training examples, then trains on them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tkg.baselines.forecast.history import History, Questions
from tkg.baselines.forecast.ranker.counts import HistoryCounter
from tkg.baselines.forecast.ranker.features import CHUNK, CandidateLists, Snapshot
from tkg.baselines.forecast.ranker.lists import Lists, lists_for, sample_lists
from tkg.baselines.forecast.ranker.network import Ensemble, Network, listwise_loss
from tkg.baselines.forecast.ranker.rules import RuleCounts, Rules
from tkg.baselines.forecast.ranker.settings import RankerSettings
from tkg.baselines.forecast.ranker.walks import strongest_links
from tkg.core.nn.hardware import device, fast_dtype
from tkg.core.nn.training import train
from tkg.core.progress import track
from tkg.errors import HarnessError
from tkg.graph.graph import Ints

Describe = Callable[[Snapshot, Ints], CandidateLists]

_RULE_HEAD_START = 1.5  # rules are counted over so many times the queries that are trained on
_LEAST_STEPS = 200  # of training, however few the examples


class TrainingExamples(NamedTuple):
    relation: Tensor
    query_features: Tensor
    features: Tensor
    right: Tensor
    wrong: Tensor


def fit_ranker(
    past: History, describe: Describe, settings: RankerSettings, seed: int
) -> tuple[Rules, Ensemble]:
    rule_counts = RuleCounts(past.relations)
    steps = _latest(
        list(past.questions(1, len(past.days))), _RULE_HEAD_START * settings.max_queries
    )
    taught = _latest(steps, settings.max_queries)
    parts = _training_examples(past, steps, len(taught), rule_counts, describe, settings, seed)
    examples = _joined(parts, sum(int(lists_for(np.diff(s.offsets)).sum()) for s in taught))
    torch.manual_seed(seed)
    model = Ensemble(past.relations, settings)
    _scale(examples, model)
    count, decay = len(examples.right), settings.weight_decay
    schedule = settings.schedule.at_least(_LEAST_STEPS, count)
    for network in model.to(device()).networks:
        loss_of = partial(_loss, network, examples)
        train("Training ranker", network, schedule, count, loss_of, weight_decay=decay)
    return rule_counts.rules(), model.eval()


def _latest(steps: list[Questions], queries: float) -> list[Questions]:
    """The fewest last steps that hold so many queries."""
    totals = np.cumsum([len(asked.queries) for asked in reversed(steps)])
    return steps[-1 - int(totals.searchsorted(queries)) :]


def _training_examples(
    past: History,
    steps: list[Questions],
    taught: int,
    rule_counts: RuleCounts,
    describe: Describe,
    settings: RankerSettings,
    seed: int,
) -> Iterator[TrainingExamples]:
    """Go through time, and describe each step's queries with what was known before it."""
    counter, rng = HistoryCounter(past), np.random.default_rng(seed)
    for asked in track(steps, "Reading the past"):
        counts = counter.before(asked.step)
        if asked.step >= steps[-taught].step:
            links = strongest_links(counter.layout, counts)
            snapshot = Snapshot(counter.layout, counts, links, rule_counts.rules())
            for chunk in asked.chunks(CHUNK):
                found = describe(snapshot, chunk.queries)
                lists = sample_lists(found, chunk, past.entities, settings.negatives, rng)
                if len(lists.query):
                    yield _gathered(chunk, found, lists)
        rule_counts.add(counter.layout, counts, asked)


def _gathered(asked: Questions, found: CandidateLists, lists: Lists) -> TrainingExamples:
    about = asked.queries[lists.query, 1], found.query_features[lists.query]
    features = found.features.take(lists.rows, axis=0)
    examples = TrainingExamples(
        *map(torch.from_numpy, (*about, features, lists.right, lists.wrong))
    )
    return examples._replace(features=examples.features.bfloat16())  # half the memory


def _joined(parts: Iterator[TrainingExamples], most: int) -> TrainingExamples:
    """One table, filled as the parts come. Room that stays unused takes no memory."""
    whole, count = None, 0
    for part in parts:
        whole = whole or TrainingExamples(
            *(column.new_empty(most, *column.shape[1:]) for column in part)
        )
        for column, values in zip(whole, part, strict=True):
            column[count : count + len(values)] = values
        count += len(part.right)
    if not whole:
        raise HarnessError("ranker has nothing to learn from: no answer has come up before.")
    return TrainingExamples(*(column[:count] for column in whole))


def _scale(examples: TrainingExamples, model: Ensemble) -> None:
    sample = TrainingExamples(*(column[:: max(1, len(column) // 5_000)] for column in examples))
    model.scale.fit(sample.features[sample.wrong > 0][::5])
    model.query_scale.fit(sample.query_features)
    examples.query_features.copy_(model.query_scale(examples.query_features))
    for features in examples.features.split(CHUNK):
        features.copy_(model.scale(features))


def _loss(network: Network, examples: TrainingExamples, batch: list[int]) -> Tensor:
    rows = torch.tensor(batch)
    each = TrainingExamples(*(column.index_select(0, rows).to(device()) for column in examples))
    query = network.read_query(each.relation, each.query_features)
    return listwise_loss(network(query, each.features.to(fast_dtype())), each.right, each.wrong)
