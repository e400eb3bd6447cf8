summary: RE-NET (Jin et al. 2020), a recurrent network over neighbourhoods
task: forecast
takes: [38, 90730]
implementation: tkg.baselines.forecast.published.renet:System
settings: tkg.baselines.forecast.published.settings:RENetSettings
uses_gpu: true
profiles:
  full:
    dimension: 200
    window: 10
    edges: 100
    dropout: 0.5
    max_queries: null
    schedule: {epochs: 20, batch_size: 1024, learning_rate: 1.0e-3}
