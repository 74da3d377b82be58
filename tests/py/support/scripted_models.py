"""Runs one of examples/frameworks, in the frameworks' environment: python scripted_models.py EXAMPLE AMOUNT...

For each amount a scripted model asks for that refund, and then repeats what the tool told it.
"""

import asyncio
import importlib
import inspect
import json
import sys


def with_langgraph(arguments):
    from langchain.chat_models import BaseChatModel
    from langchain.messages import AIMessage
    from langchain_core.outputs import ChatGeneration, ChatResult

    class Scripted(BaseChatModel):
        _llm_type = "scripted"

        def bind_tools(self, tools, **_):
            return self

        def _generate(self, messages, **_):
            call = {"name": "issue_refund", "args": arguments, "id": "call_1"}
            said = AIMessage(messages[-1].text) if messages[-1].type == "tool" else AIMessage("", tool_calls=[call])
            return ChatResult(generations=[ChatGeneration(message=said)])

    return Scripted()


def with_openai_agents(arguments):
    from agents import Model, ModelResponse, Usage
    from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

    class Scripted(Model):
        async def get_response(self, system_instructions, input, *_, **__):
            if input[-1].get("type") == "function_call_output":
                text = ResponseOutputText(type="output_text", text=input[-1]["output"], annotations=[])
                said = ResponseOutputMessage(
                    id="m", type="message", role="assistant", status="completed", content=[text]
                )
            else:
                call = {"name": "issue_refund", "arguments": json.dumps(arguments), "call_id": "call_1"}
                said = ResponseFunctionToolCall(type="function_call", **call)
            return ModelResponse([said], Usage(), None)

        def stream_response(self, *_, **__):
            raise NotImplementedError

    return Scripted()


def with_pydantic_ai(arguments):
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def respond(messages, _):
        last = messages[-1].parts[-1]
        told = last.part_kind == "tool-return"
        return ModelResponse([TextPart(last.content) if told else ToolCallPart("issue_refund", arguments, "call_1")])

    return FunctionModel(respond)


if __name__ == "__main__":
    name, *amounts = sys.argv[1:]
    for amount in amounts:
        model = globals()[name]({"order": "A-1042", "amount": int(amount)})
        said = importlib.import_module(name).run(model, "Refund it.")
        print("The model was told:", json.dumps(asyncio.run(said) if inspect.iscoroutine(said) else said), flush=True)
