"""An evaluation harness for temporal knowledge graphs."""

import os

__version__ = "0.3.0"

# Libraries read these once, on import, so they are set before any of them loads.
for _name, _value in {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    "LANGSMITH_TRACING": "false",
    # oneDNN keeps buffers for every tensor shape that it has seen, and text has many shapes.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "128",
    "LRU_CACHE_CAPACITY": "128",
    # Spinning OpenMP threads run several times slower on a busy machine.
    "OMP_WAIT_POLICY": "PASSIVE",
    # But waking one takes longer than a small operation, so they spin just from one to the next.
    "GOMP_SPINCOUNT": "5000",
}.items():
    os.environ.setdefault(_name, _value)
