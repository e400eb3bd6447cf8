summary: DE-SimplE (Goel et al. 2020), with diachronic entity vectors
task: forecast
takes: [21, 90730]
implementation: tkg.baselines.forecast.published.de_simple:System
settings: tkg.baselines.forecast.published.settings:DESimplESettings
uses_gpu: true
profiles:
  full:
    dimension: 200
    temporal_share: 0.64
    dropout: 0.4
    max_queries: null
    schedule: {epochs: 500, batch_size: 512, learning_rate: 1.0e-3, patience: 20}
