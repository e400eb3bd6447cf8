"""How much two entities' names share, such as the country in "Police (India)"."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tkg.baselines.forecast.ranker.counts import Floats
from tkg.graph.graph import Ints
from tkg.graph.names import normalise

_WORDS = 6  # the last ones of a longer name


class NameOverlap:
    def __init__(self, labels: Sequence[str]) -> None:
        names = [list(dict.fromkeys(normalise(label).split()))[-_WORDS:] for label in labels]
        counts = Counter(word for name in names for word in name)
        ids = {word: i for i, word in enumerate(counts, start=1)}
        self._words = np.array([[ids[w] for w in n] + [0] * (_WORDS - len(n)) for n in names])
        self._rarity = np.append(0, np.log(len(labels) / np.array(list(counts.values()))))

    def __call__(self, ones: Ints, others: Ints) -> Floats:
        """The summed rarity of the shared words."""
        ours, theirs = self._words[ones], self._words[others]
        shared = (ours[:, :, None] == theirs[:, None]).any(axis=2)
        return (shared * self._rarity[ours]).sum(axis=1)
