summary: TA-DistMult (García-Durán et al. 2018), which reads a date with an LSTM
task: forecast
takes: [24, 90730]
implementation: tkg.baselines.forecast.published.ta_distmult:System
settings: tkg.baselines.forecast.published.settings:EmbeddingSettings
uses_gpu: true
profiles:
  full:
    dimension: 100
    dropout: 0.4
    max_queries: null
    schedule: {epochs: 500, batch_size: 512, learning_rate: 1.0e-3, patience: 20}
