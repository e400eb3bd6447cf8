summary: CyGNet (Zhu et al. 2021), which copies from history or generates
task: forecast
takes: [19, 90730]
implementation: tkg.baselines.forecast.published.cygnet:System
settings: tkg.baselines.forecast.published.settings:CyGNetSettings
uses_gpu: true
profiles:
  full:
    dimension: 400
    max_queries: null
    schedule: {epochs: 30, batch_size: 1024, learning_rate: 1.0e-3}
