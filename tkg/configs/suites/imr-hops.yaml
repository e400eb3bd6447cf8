summary: IMR with paths of up to one, two and three hops, as in its paper's Figure 3
questions: forecast
data: icews14
systems: [imr]
seeds: [0, 1, 2]
study: Longest path
variants:
  1 hop: {hops: 1}
  2 hops: {hops: 2}
  3 hops: {hops: 3}
settings: {next_edges: 5}  # as in the paper, which limits the noise of longer paths
profiles:
  quick: {max_queries: 25000}  # many fits, so each is short
