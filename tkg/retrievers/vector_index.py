"""Exact search by inner product with FAISS: on the GPU, where its build has one."""

from functools import cache
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray


def vector_index(vectors: NDArray[np.floating]) -> Any:
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors.astype(np.float32, copy=False))
    return faiss.index_cpu_to_gpu(_gpu(), 0, index) if faiss.get_num_gpus() else index


@cache
def _gpu() -> Any:
    """One for all indexes, since each reserves working memory."""
    return faiss.StandardGpuResources()
