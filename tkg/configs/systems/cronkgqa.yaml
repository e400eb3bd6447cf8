summary: CronKGQA (Saxena et al. 2021), over TComplEx embeddings
takes: [30, 20498]
implementation: tkg.baselines.qa.embedding_system:CronKGQASystem
settings: tkg.baselines.qa.settings:EmbeddingModelSettings
uses_gpu: true
profiles_from: tempoqr
profiles:
  quick: {schedule.epochs: 6}
