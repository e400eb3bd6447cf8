summary: RoBERTa-base, with a linear head over graph embeddings
takes: [200, 20498]
implementation: tkg.baselines.qa.embedding_system:LanguageModelSystem
settings: tkg.baselines.qa.settings:EmbeddingModelSettings
uses_gpu: true
profiles_from: tempoqr
profiles:
  quick: {encoder: FacebookAI/roberta-base, schedule.epochs: 6}
  full: {encoder: FacebookAI/roberta-base}
