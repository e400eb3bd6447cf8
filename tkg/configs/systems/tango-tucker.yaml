summary: TANGO (Han et al. 2021), a graph ODE, with the TuckER score
task: forecast
takes: [30, 90730]
implementation: tkg.baselines.forecast.published.tango:TuckerSystem
settings: tkg.baselines.forecast.published.settings:TangoSettings
uses_gpu: true
profiles:
  full:
    dimension: 200
    solver: rk4
    layers: 2
    max_queries: null
    schedule: {epochs: 100, batch_size: 1024, learning_rate: 1.0e-3, patience: 10}
