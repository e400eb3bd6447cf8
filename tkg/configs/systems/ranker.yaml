summary: Ours; ranks candidates from the past by their counts, rules and paths
task: forecast
takes: [38, 90730]
implementation: tkg.baselines.forecast.ranker.system:RankerForecaster
settings: tkg.baselines.forecast.ranker.settings:RankerSettings
uses_gpu: true
profiles:
  full:
    candidates: 250
    negatives: 44
    max_queries: 350000
    networks: 3
    learn_from_valid: true
