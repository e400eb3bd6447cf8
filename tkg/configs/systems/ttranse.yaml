summary: TTransE (Leblay and Chekol 2018), a translation in time
task: forecast
takes: [9, 90730]
implementation: tkg.baselines.forecast.published.ttranse:System
settings: tkg.baselines.forecast.published.settings:TTransESettings
uses_gpu: true
profiles:
  full:
    dimension: 100
    max_queries: null
    schedule: {epochs: 100, batch_size: 512, learning_rate: 1.0e-3, patience: 10}
