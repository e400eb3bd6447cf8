summary: Llama-2 13B chat, the paper's setting; start it with `harness serve`
model: meta-llama/Llama-2-13b-chat-hf
url: http://127.0.0.1:8000/v1
context: 4096
memory_gb: 30
vllm_flags: [--max-model-len, "4096", --dtype, float16]  # vLLM has no tool parser for it
