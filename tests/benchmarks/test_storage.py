from tests.support import PRESIDENTS, graph_of
from tkg.benchmarks.benchmark import PRACTICE, Benchmark
from tkg.benchmarks.storage import cached_benchmark
from tkg.core.examples import Example


def test_practice_questions_change_what_is_trained_but_not_the_fingerprint(empty_cache):
    def card(test, practice):
        splits = {"test": [Example("t", test, (0,))], PRACTICE: [Example("p", practice, (0,))]}
        benchmark = Benchmark(graph_of(PRESIDENTS), {"train": [], "valid": []} | splits)
        return cached_benchmark([test, practice], lambda: benchmark).card

    first, retaught, other = card("Who?", "Who?"), card("Who?", "What?"), card("What?", "Who?")
    assert first.fingerprint == retaught.fingerprint != other.fingerprint
    assert first.training_key != retaught.training_key
