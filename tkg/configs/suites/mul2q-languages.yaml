summary: The same questions in English, French and Chinese, as in the paper's Table 9
extends: mul2q
systems: [patkgqa, planner]
study: Language
variants:
  English: {benchmark.language: en}
  French: {benchmark.language: fr}
  Chinese: {benchmark.language: zh}
settings:
  encoder: &multilingual sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  recogniser.encoder: *multilingual
profiles:
  # This encoder is twice as deep as the usual one.
  quick:
    planner.max_questions: 4000
    patkgqa.max_questions: 8000
    recogniser.max_questions: 2400
    recogniser.schedule.batch_size: 16
    llm_subset: 120
  full:
    patkgqa.encoder: &bert google-bert/bert-base-multilingual-cased
    recogniser.encoder: *bert
published:  # Table 9
  "patkgqa, English (Liu et al. 2024)": {hits@1: 0.614}
  "patkgqa, French (Liu et al. 2024)": {hits@1: 0.603}
  "patkgqa, Chinese (Liu et al. 2024)": {hits@1: 0.487}
