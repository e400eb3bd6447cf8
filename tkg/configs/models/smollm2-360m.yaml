summary: SmolLM2 360M Instruct, in-process; about three times as slow as the default
model: HuggingFaceTB/SmolLM2-360M-Instruct
context: 8192
max_prompt_tokens: 320
max_new_tokens: 32
