"""What one job gives."""

import sys
from dataclasses import dataclass
from typing import Any

# A stored prediction. It holds all that scoring needs, so a run can be scored without a model.
Record = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    records: list[Record]
    seconds: dict[str, float]  # of the work itself, also when its result came from the cache
    device: str

    @classmethod
    def of(cls, records: list[Record], seconds: float = 0.0) -> Outcome:
        """With the time that predicting took."""
        # Asking where torch runs must not import it for a system that does without.
        hardware = sys.modules.get("tkg.core.nn.hardware")
        device = hardware.describe_device() if hardware else ""
        return cls(records, {"fit": 0.0, "predict": round(seconds, 2)}, device)

    @property
    def errors(self) -> list[str]:
        return [record["error"] for record in self.records if record["error"] is not None]
