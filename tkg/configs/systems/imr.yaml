summary: IMR, which scores multi-hop paths by three indicators that a person can read
task: forecast
takes: [64, 90730]
implementation: tkg.baselines.forecast.imr.system:Imr
settings: tkg.baselines.forecast.imr.settings:ImrSettings
uses_gpu: true
profiles:
  full:  # the sizes of the authors' code for ICEWS14
    dimension: 768
    bases: 50
    first_edges: 200
    max_queries: null
    schedule: {epochs: 6, batch_size: 256, learning_rate: 2.0e-3}
