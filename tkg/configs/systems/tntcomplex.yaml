summary: TNTComplEx (Lacroix et al. 2020), a regularised tensor decomposition
task: forecast
takes: [18, 90730]
implementation: tkg.baselines.forecast.published.tntcomplex:System
settings: tkg.baselines.forecast.published.settings:TNTComplExSettings
uses_gpu: true
profiles:
  full:
    dimension: 312
    n3: 0.01
    max_queries: null
    schedule: {epochs: 50, batch_size: 1000, learning_rate: 1.0e-2, patience: 10}
