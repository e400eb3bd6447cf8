summary: EmbedKGQA (Saxena et al. 2020), over ComplEx embeddings that ignore time
takes: [50, 20498]
implementation: tkg.baselines.qa.embedding_system:EmbedKGQASystem
settings: tkg.baselines.qa.settings:EmbeddingModelSettings
uses_gpu: true
profiles_from: tempoqr
profiles:
  quick: {embeddings.temporal: false, schedule.epochs: 6}
  full: {embeddings.temporal: false}
