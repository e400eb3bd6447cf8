"""TComplEx (Lacroix et al. 2020): φ(s, r, o, t) = Re⟨s, r ⊙ t, ō⟩, over complex vectors."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.settings import EmbeddingSettings
from tkg.baselines.qa.vocabulary import NO_TIME, Vocabulary
from tkg.core.nn.complex import conjugate, cubed_moduli, multiply
from tkg.core.nn.hardware import device
from tkg.core.nn.training import train
from tkg.graph.graph import Graph
from tkg.graph.times import Open


def time_query(subject: Tensor, relation: Tensor, object_: Tensor) -> Tensor:
    """The vector whose dot product with a time's is φ."""
    return multiply(conjugate(multiply(subject, relation)), object_)


class TComplEx(nn.Module):
    def __init__(self, settings: EmbeddingSettings, vocabulary: Vocabulary, relations: int) -> None:
        super().__init__()
        self.settings, width = settings, 2 * settings.rank
        self.entities = nn.Parameter(0.05 * torch.randn(vocabulary.entities, width))
        self.relations = nn.Parameter(0.3 * torch.randn(relations, width))
        # Times start near 1 + 0i, where they leave a relation as it is.
        one = torch.cat([torch.ones(settings.rank), torch.zeros(settings.rank)])
        noise = torch.randn(len(vocabulary.times), width)
        self.times = nn.Parameter(0.5 * one + 0.05 * noise if settings.temporal else 0.3 * noise)
        self.to(device())

    def fit(self, graph: Graph, vocabulary: Vocabulary) -> None:
        last_time = len(vocabulary.times) - 1
        first = np.where(vocabulary.start == NO_TIME, vocabulary.end, vocabulary.start)
        last = np.where(vocabulary.end == NO_TIME, first, vocabulary.end)
        last = np.where(graph.end_kind == Open.ONGOING.value, last_time, np.maximum(first, last))
        last = np.where(first == NO_TIME, last_time, last)
        columns = [graph.subject, graph.relation, graph.object, np.maximum(first, 0), last]
        facts = torch.tensor(np.stack(columns, 1), dtype=torch.long, device=device())
        schedule = self.settings.schedule
        # A small graph needs as many steps as a large one, so it gets smaller batches.
        batch_size = min(schedule.batch_size, max(16, len(graph) // 20))
        train(
            "Training TComplEx",
            self,
            schedule.model_copy(update={"batch_size": batch_size}),
            len(graph),
            lambda batch: self._loss(*facts[batch].T),
            max_gradient_norm=None,
        )

    def _loss(self, s: Tensor, r: Tensor, o: Tensor, first: Tensor, last: Tensor) -> Tensor:
        # A fact that lasts is seen at another of its times in every epoch.
        t = first + (torch.rand(len(s), device=s.device) * (last - first + 1)).long()
        count = len(self.entities)
        rivals = torch.randperm(count, device=s.device)[: self.settings.negatives]
        pool, at = torch.cat([s, o, rivals]).unique(return_inverse=True)
        entities = functional.embedding(pool, self.entities)
        s, o = at[: len(s)], at[len(s) : 2 * len(s)]
        subject, object_ = functional.embedding(s, entities), functional.embedding(o, entities)
        relation = functional.embedding(r, self.relations)
        timed = relation
        if self.settings.temporal:
            timed = multiply(relation, functional.embedding(t, self.times))
        fit = functional.cross_entropy(multiply(subject, timed) @ entities.T, o)
        fit = fit + functional.cross_entropy(multiply(object_, conjugate(timed)) @ entities.T, s)
        n3 = sum(map(cubed_moduli, (subject, timed, object_))) / len(s)
        if not self.settings.temporal:
            return fit + self.settings.n3_weight * n3
        times = time_query(subject, relation, object_) @ self.times.T
        fit = fit + functional.cross_entropy(times, t)
        smoothness = cubed_moduli(self.times.diff(dim=0)) / len(self.times)
        return fit + self.settings.n3_weight * n3 + self.settings.smoothness_weight * smoothness
