summary: TANGO (Han et al. 2021), a graph ODE, with the DistMult score
task: forecast
takes: [24, 90730]
implementation: tkg.baselines.forecast.published.tango:DistMultSystem
settings: tkg.baselines.forecast.published.settings:TangoSettings
uses_gpu: true
profiles_from: tango-tucker
