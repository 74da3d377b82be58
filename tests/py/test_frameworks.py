"""The client installed alone, in the environment of scripts/provide.sh frameworks, and the examples that run there."""

import json
import subprocess
import sys
import tomllib

import pytest

from support.agents import Wire, proxied, text_of
from support.approvals import review
from support.database import ROOT

pytest_plugins = ["support.agents"]
BIN = ROOT / ".tools" / "frameworks" / "bin"
NO_TRACING = {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false", "OPENAI_AGENTS_DISABLE_TRACING": "1"}


def test_both_packages_have_one_version_and_the_same_floors():
    whole, client = (tomllib.loads((ROOT / f / "pyproject.toml").read_text())["project"] for f in (".", "client"))
    assert (client["version"], client["scripts"]) == (whole["version"], whole["scripts"])
    assert set(client["dependencies"]) <= set(whole["dependencies"])


@pytest.mark.slow
def test_the_client_alone_works_beside_langchain_mcp_adapters(site, tmp_path):
    def output(program, *words, **options):
        return subprocess.check_output([BIN / program, *words], cwd=tmp_path, env=site.env, text=True, **options)

    check = (
        "import gateledger.client, gateledger.proxy.remote, langchain_mcp_adapters.client, importlib.util as u;"
        "print(u.find_spec('psycopg'), u.find_spec('gateledger.server'))"
    )
    assert output("python", "-c", check) == "None None\n"
    assert "version" in output("gateledger", "--version")
    assert b"on the gate's machine" in subprocess.run([BIN / "gateledger", "policy"], capture_output=True).stderr
    assert output("gateledger", "guard", "--tool", "read", "--subject", "Say it", "echo", "ran") == "ran\n"
    call = {"session_id": "s", "cwd": "/srv", "tool_name": "read", "tool_input": {}}
    assert output("gateledger", "hook", "codex", input=json.dumps(call)) == ""
    server = [sys.executable, "-S", ROOT / "tests/py/support/recording_server.py", tmp_path / "record"]
    with Wire([BIN / "gateledger", *proxied("t", "--", *server)[1:]], site.env) as client:
        client.call(1, "read")
        assert text_of(client.receive()) == "done"


@pytest.mark.slow
@pytest.mark.parametrize("example", ["with_langgraph", "with_openai_agents", "with_pydantic_ai"])
def test_an_example_pauses_resumes_and_tells_its_model_of_a_refusal(site, example):
    answers = {"500": "approve", "600": "reject", "700": "request_changes"}
    command = [BIN / "python", "-P", ROOT / "tests/py/support/scripted_models.py", example, "80", "9000", *answers]
    env = site.env | NO_TRACING | {"PYTHONPATH": str(ROOT / "examples" / "frameworks")}
    told, refunded, actions = [], [], list(answers.values())
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as agent:
        for line in agent.stdout:
            if line.startswith(f"Waiting at {site.url}/reviews/"):
                review(site.db, line.strip().rpartition("/")[2], actions.pop(0), "Ask the customer first.")
            elif line.startswith("Refunded"):
                refunded.append(line.split()[1])
            elif line.startswith("The model was told:"):
                told.append(json.loads(line.partition(":")[2]))

    assert (agent.returncode, refunded, site.outcomes()) == (0, ["80", "500"], ["tool.succeeded"] * 2)
    assert (told[0], "above 5000" in told[1], told[2]) == ("Refunded.", True, "Refunded.")
    assert ["did not run" in text and "Ask the customer first." in text for text in told[3:]] == [True, True]
    assert list(site.threads().values()) == ["approved", "rejected", "cancelled"]
