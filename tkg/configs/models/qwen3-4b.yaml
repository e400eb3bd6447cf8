summary: Qwen3 4B Instruct, an open model with native tool calls; start it with `harness serve`
model: Qwen/Qwen3-4B-Instruct-2507
url: http://127.0.0.1:8000/v1
context: 16384
memory_gb: 11
vllm_flags: [--max-model-len, "16384", --enable-auto-tool-choice, --tool-call-parser, hermes]
