"""How near a question's topic is to those of the training questions."""

from typing import NamedTuple

import numpy as np

from tkg.graph.graph import Ints
from tkg.retrievers.lexicon import Vectors


class Wordings(NamedTuple):
    vectors: Vectors
    meant: Ints  # the relation or link of each

    def nearness(self, topics: Vectors, count: int) -> Vectors:
        """The cosine with each meaning's nearest wording, or 0; shape: (topics, count)."""
        cosines, nearest = topics @ self.vectors.T, np.zeros((len(topics), count), np.float32)
        for meaning in np.unique(self.meant).tolist():
            nearest[:, meaning] = cosines[:, self.meant == meaning].max(1)
        return nearest
