"""Our extension of PATKGQA: it also predicts which lookup offers the answer."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.qa.inputs import MAX_ENTITIES
from tkg.baselines.qa.patkgqa.candidates import MAX_DISTANCE, ROLES, Candidates
from tkg.baselines.qa.patkgqa.model import OUTSIDE, Offered, Pattern, PatternInput, PatternModel
from tkg.baselines.qa.patkgqa.system import PatkgqaSystem
from tkg.baselines.qa.settings import PatkgqaSettings
from tkg.baselines.qa.tcomplex import TComplEx
from tkg.baselines.qa.tempoqr import Fused
from tkg.core.examples import Example
from tkg.core.nn.encoder import pad
from tkg.graph.graph import Mask


class PatkgqaPlus(PatternModel):
    def __init__(self, settings: PatkgqaSettings, embeddings: TComplEx) -> None:
        super().__init__(settings, embeddings)
        width = self.base.width
        self.sharpness = nn.Parameter(torch.tensor(1.0))  # log of the Gaussian's exponent
        self.to_link = nn.Linear(width, 2 * len(embeddings.relations))
        self.to_role = nn.Linear(width, 2 * ROLES)
        self.to_source = nn.Linear(width, 1)

    def reason(
        self, batch: Sequence[PatternInput], pattern: Pattern, logits: Tensor
    ) -> tuple[Tensor, Tensor]:
        offered, question = Offered.of(batch), pattern.question
        row = offered.row
        scores, outside = logits.new_zeros(len(row)), logits.new_zeros(())
        if self.settings.timeline:
            gaps = offered.distance - pattern.distance[row]
            scores = scores - self.sharpness.exp() * gaps.square() / 2
            outside = -self.sharpness.exp() * MAX_DISTANCE**2 / 2
        if self.settings.subgraph:
            # A candidate is also known by how its fact attaches to the question.
            scores = scores + self.to_link(question)[row, offered.link]
            scores = scores + self.to_role(question)[row, offered.role]
            scores = scores + self._source_scores(batch, pattern.fused)[row, offered.source]
            outside = logits.new_tensor(OUTSIDE)
        return logits + offered.best_of_each(scores, logits.shape, outside), scores

    def _source_scores(self, batch: Sequence[PatternInput], fused: Fused) -> Tensor:
        """How much each named entity, and a described one, is the one asked about."""
        per_token = self.to_source(fused.tokens)[..., 0]
        entities = pad([q.entities + [-3] * (MAX_ENTITIES - len(q.entities)) for q in batch])
        positions = (fused.slots[:, None] == entities[..., None]).int().argmax(2)
        return per_token.gather(1, functional.pad(positions, (0, 1)))  # a bridge reads token 0


class PatkgqaPlusSystem(PatkgqaSystem):
    name, model_class = "PATKGQA-plus", PatkgqaPlus

    def gold_candidates(self, candidates: Candidates, gold: list[int], example: Example) -> Mask:
        """A year is offered by many facts, and a training question's plan says by which."""
        is_gold = super().gold_candidates(candidates, gold, example)
        if plan := example.plan:
            role = {"start": 1, "end": 2}.get(plan.answer, 0)
            link = 2 * plan.relation + (plan.subject is None)
            is_gold &= (candidates.link == link) & (candidates.role % ROLES == role)
        return is_gold
