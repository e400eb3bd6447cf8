summary: A language model as a forecaster, given the query's history or nothing
task: forecast
takes: [5, 90730]
implementation: tkg.baselines.forecast.llm:LlmForecaster
settings: tkg.baselines.forecast.llm:LlmForecastSettings
learns: false
uses_llm: true
