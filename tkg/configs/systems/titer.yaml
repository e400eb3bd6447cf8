summary: TITer (Sun et al. 2021), a reinforcement learner that walks back in time
task: forecast
takes: [32, 90730]
implementation: tkg.baselines.forecast.published.titer:System
settings: tkg.baselines.forecast.published.settings:TiterSettings
uses_gpu: true
profiles:
  full:
    dimension: 100
    hops: 3
    first_edges: 50
    next_edges: 50
    keep: 100
    entropy: 0.01
    max_queries: null
    schedule: {epochs: 400, batch_size: 512, learning_rate: 1.0e-3, patience: 30}
