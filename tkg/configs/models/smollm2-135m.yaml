summary: SmolLM2 135M Instruct, in-process; the default, since it needs no server or GPU
model: HuggingFaceTB/SmolLM2-135M-Instruct
context: 8192
max_prompt_tokens: 320  # what two cores can read in the main job's time
max_new_tokens: 32
