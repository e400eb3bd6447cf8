summary: xERTE (Han et al. 2021), attention flow over a pruned subgraph
task: forecast
takes: [26, 90730]
implementation: tkg.baselines.forecast.published.xerte:System
settings: tkg.baselines.forecast.published.settings:XerteSettings
uses_gpu: true
profiles:
  full:
    dimension: 256
    hops: 3
    first_edges: 15
    next_edges: 15
    keep: 40
    max_queries: null
    schedule: {epochs: 10, batch_size: 128, learning_rate: 2.0e-4}
