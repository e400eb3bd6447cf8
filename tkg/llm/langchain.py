"""Any model that the harness can reach, as a LangChain chat model."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, convert_to_messages, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from tkg.errors import HarnessError
from tkg.llm.client import Llm
from tkg.llm.messages import Prompt, assistant


class HarnessChat(BaseChatModel):
    llm: Llm

    @property
    def _llm_type(self) -> str:
        return "tkg-harness"

    def bind_tools(self, tools: Any, **options: Any) -> Runnable[Any, Any]:
        if not self.llm.endpoint.url:
            raise HarnessError("Native tool calls need a server.")
        options = {name: value for name, value in options.items() if value is not None}
        return self.bind(tools=list(map(convert_to_openai_tool, tools)), **options)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        options |= {"stop": stop} if stop else {}
        [reply] = self.llm.complete([Prompt(convert_to_openai_messages(messages), options)])
        if reply.error:
            raise HarnessError(reply.error)
        [message] = convert_to_messages(
            [assistant(reply.text) | {"tool_calls": reply.tool_calls or []}]
        )
        return ChatResult(generations=[ChatGeneration(message=message)])
