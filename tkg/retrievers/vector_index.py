"""Exact search by inner product with FAISS: on the GPUs, where its build has any."""

from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray


def vector_index(vectors: NDArray[np.floating]) -> Any:
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors.astype(np.float32, copy=False))
    return faiss.index_cpu_to_all_gpus(index) if faiss.get_num_gpus() else index
