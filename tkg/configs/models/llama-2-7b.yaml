summary: Llama-2 7B chat; start it with `harness serve`
model: meta-llama/Llama-2-7b-chat-hf
url: http://127.0.0.1:8000/v1
context: 4096
memory_gb: 16
vllm_flags: [--max-model-len, "4096", --dtype, float16]  # vLLM has no tool parser for it
