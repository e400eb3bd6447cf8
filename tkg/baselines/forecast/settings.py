"""Settings that the trained forecasters share."""

from pydantic import PositiveInt

from tkg.core.nn.schedule import Schedule
from tkg.core.protocols import Settings


class NeuralSettings(Settings):
    dimension: PositiveInt = 64
    schedule: Schedule = Schedule(epochs=3, batch_size=256, learning_rate=5e-3)
    max_queries: PositiveInt | None = None  # the latest ones are trained on; None is all
    same_step: PositiveInt = 64  # queries of a batch that come from one timestamp
    valid_queries: PositiveInt = 3_000  # that choose the best epoch
    scoring_batch: PositiveInt = 512
