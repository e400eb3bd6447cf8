summary: The recurrency baseline (Gastinger et al. 2024), which expects facts to repeat
task: forecast
takes: [6, 90730]
implementation: tkg.baselines.forecast.recurrency:Recurrency
