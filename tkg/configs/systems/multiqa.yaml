summary: MultiQA (Chen et al. 2023), which builds months and years from finer times
takes: [40, 20498]
implementation: tkg.baselines.qa.embedding_system:MultiQASystem
settings: tkg.baselines.qa.settings:TempoQRSettings
uses_gpu: true
profiles_from: tempoqr
profiles:
  quick: {schedule.epochs: 6}
