summary: Llama-2 13B chat, the paper's setting, on a local vLLM server
model: meta-llama/Llama-2-13b-chat-hf
url: http://127.0.0.1:8000/v1
context: 4096
