summary: GPT-4.1, hosted by OpenAI; the key comes from OPENAI_API_KEY, and calls cost money
model: gpt-4.1
url: https://api.openai.com/v1
context: 16384  # far less than it can read, to bound the cost of a prompt
