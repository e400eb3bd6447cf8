"""An entity's vector at a time, as seen from a query (equations 2 and 10 to 13)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.forecast.history import STEPS
from tkg.baselines.forecast.neural import on_device
from tkg.graph.graph import Ints


class Entities(nn.Module):
    states: Tensor

    def __init__(self, entities: int, states: int, dimension: int, bases: int) -> None:
        super().__init__()
        self.register_buffer("states", torch.zeros(states, dtype=torch.int64))
        self.static = nn.Parameter(0.02 * torch.randn(entities, dimension))
        # Each entity learns its own offsets, so that one without facts keeps the shared clock.
        self.frequency = nn.Parameter(torch.logspace(0, -3, dimension))
        self.own_clock = nn.Parameter(torch.zeros(entities, 2, dimension))
        self.mix = nn.Parameter(torch.zeros(states + 1, bases))  # the last is for "never seen"
        self.bases = nn.Parameter(0.02 * torch.randn(bases, dimension))
        self.of_static, self.of_age, self.of_state = (
            nn.Linear(dimension, dimension, bias=False) for _ in range(3)
        )

    def forward(self, entity: Ints, step: Ints, age: Ints) -> tuple[Tensor, Tensor]:
        """Vectors of the shape (nodes, dimension), and their continuity penalty."""
        distinct, which = map(on_device, np.unique(entity, return_inverse=True))
        static = self.of_static(self.static.index_select(0, distinct))
        stretch, phase = self.own_clock.index_select(0, distinct).unbind(1)
        frequency = (self.frequency * (1 + stretch)).index_select(0, which)
        ages = on_device(age).float()[:, None]
        waves = torch.addcmul(phase.index_select(0, which), frequency, ages).cos()
        state = self._latest_state(on_device(entity), on_device(step))
        mix = self.mix.index_select(0, state)
        # The layer over [static ‖ Φ ‖ state] is a sum of parts, each computed where it is cheapest.
        hidden = torch.addmm(static.index_select(0, which), mix, self.of_state(self.bases))
        hidden = torch.addmm(hidden, waves, self.of_age.weight.T, alpha=waves.shape[1] ** -0.5)
        penalty = self._discontinuity(state) if self.training else hidden.new_zeros(())
        return functional.leaky_relu(hidden).float(), penalty

    def _latest_state(self, entity: Tensor, step: Tensor) -> Tensor:
        """The entity's last training state before a step.

        Strictly before, for a state that exists at the query's own step would tell that the
        entity is about to act.
        """
        state = torch.searchsorted(self.states, entity * STEPS + step) - 1
        is_own = (state >= 0) & (self.states[state] // STEPS == entity)
        return state.where(is_own, len(self.states))

    def _discontinuity(self, state: Tensor) -> Tensor:
        """Equation 10, over a sample of the states in use. Each link is both a next and a last."""
        state = state[(state > 0) & (state < len(self.states))]
        state = state[:: max(1, len(state) // 1_000)]
        state = state[self.states[state - 1] // STEPS == self.states[state] // STEPS]
        now, before = self.mix.index_select(0, torch.cat([state, state - 1])).tensor_split(2)
        return 2 * ((now - before) @ self.bases).abs().sum() / max(1, len(state))
