summary: The recurrency baseline (Gastinger et al. 2024), which expects facts to repeat
task: forecast
implementation: tkg.baselines.forecast.recurrency:Recurrency
