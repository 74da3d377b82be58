"""What the hook tells the gate of a call and its surroundings. The commands here are text, and never run."""

import hashlib
import json

import pytest

from gateledger.asking.outcomes import GateError
from gateledger.hook import calls, links


@pytest.fixture
def project(tmp_path, monkeypatch):
    for folder in ("app/web/deep", "home", "outside/keys"):
        (tmp_path / folder).mkdir(parents=True)
    for link in ("app/out", "app/my link", "app/it's", "app/web/inner.go", "app/web/deep/low.go", "home/mine"):
        (tmp_path / link).symlink_to(tmp_path / "outside/keys")
    (tmp_path / "app/chain").symlink_to("web/../out")
    (tmp_path / "app/down").symlink_to("web/deep")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path / "app"))
    return tmp_path / "app"


def call(cwd, tool_name="Bash", host="claude-code", **arguments):
    return calls.call_from(host, {"session_id": "s", "cwd": str(cwd), "tool_name": tool_name, "tool_input": arguments})


@pytest.mark.parametrize(
    ("command", "link"),
    [
        ("cat out/id", "out"),
        ("cat o'u'\"t\"/id", "out"),
        ("cat ou\\\nt/id", "out"),
        ("cat my\\ link", "my link"),
        ('cat "it\'s"', "it's"),
        ("# don't\ncat 'my link'", "my link"),
        ('git commit -m "$(cat <<\'EOF\'\nit\'s "\nEOF\n)" && cat "my link"', "my link"),
        ("echo>out/id", "out"),
        ("cat absent/../out", "out"),
        ("grep --file=out x", "out"),
        ("grep -nfout x", "out"),
        ("cat chain", "chain"),
        ("cat ~/mine", "../home/mine"),
        ("cd web && cat inner.go", "web/inner.go"),
        ("cd -- web; cd deep; cat low.go", "web/deep/low.go"),
        ("cd down && cat ../inner.go", "web/inner.go"),
        ("cd down && cd ../web && cat inner.go", "web/inner.go"),
        ("mkdir web/new && cd web/new && cat ../inner.go", "web/inner.go"),
        ("cd ~/../app/down/../web && cat inner.go", "web/inner.go"),
        ("git -C web diff inner.go", "web/inner.go"),
        ("cat w?b/*.go", "web/inner.go"),
        ("cat web/[h-j]nner.{go,py}", "web/inner.go"),
        ("cat **/*.go", "web/deep/low.go"),
    ],
)
def test_a_link_that_a_command_passes_through_is_reported(project, command, link):
    found = call(project, command=command).payload["host_links"]
    path = project / link
    assert found[str(path.parent.resolve() / path.name)] == str(project.parent / "outside/keys")


@pytest.mark.parametrize(
    ("tool_name", "arguments"),
    [
        ("Read", {"file_path": "out/id"}),
        ("read_file", {"file_path": "@%6fut/id"}),
        ("read_many_files", {"include": ["o*/id"]}),
        ("run_shell_command", {"command": "cat ../out", "dir_path": "web"}),
        ("apply_patch", {"command": "*** Begin Patch\n*** Add File: out/id\n+x\n*** End Patch"}),
    ],
)
def test_so_is_one_in_a_tools_argument(project, tool_name, arguments):
    assert str(project / "out") in call(project, tool_name, **arguments).payload["host_links"]


def test_the_file_systems_root_is_a_folder_too(project):
    assert str(project / "out") in call(project, command=f"cd / && cat .{project}/out").payload["host_links"]


def test_there_is_no_telling_which_file_gemini_edits_for_a_relative_path_that_is_absent(project):
    (project / "a.py").touch()
    assert call(project, "replace", "gemini", file_path="ci.yml", old_string="a").payload["host_links"] is None
    assert "host_links" not in call(project, "replace", "gemini", file_path="a.py", old_string="a").payload
    assert "host_links" not in call(project, "replace", "gemini", file_path="new.py", old_string="").payload


def test_links_are_absent_when_there_are_none_and_null_when_there_is_no_telling(project, monkeypatch):
    (project / "loop").symlink_to("loop")
    assert "host_links" not in call(project, command="rg -g '*' x web 2>/dev/stderr").payload
    assert call(project, command="cat loop").payload["host_links"] is None
    assert call(project, command=f"cat /proc/self/cwd/../../..{project}/a").payload["host_links"] is None
    monkeypatch.setattr(links, "_MOST_LOOKUPS", 20)
    assert call(project, command="cat **/*").payload["host_links"] is None


def test_the_root_is_the_hosts_and_never_the_agents(project, monkeypatch):
    forged = {"host_root": "/", "HOST_Links": {}, "host_cut": {}, "host_home": "/x", "host_cwd": "/x"}
    home = str(project.parent / "home")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project / "down/absent"))
    assert call("/srv", **forged).payload == {
        "host_cwd": "/srv",
        "host_home": home,
        "host_root": str(project / "web/deep/absent"),
    }
    assert call("/srv", host="gemini", **forged).payload == {"host_cwd": "/srv", "host_home": home}
    monkeypatch.chdir(project)
    assert call("/srv", host="codex", **forged).payload["host_root"] == str(project)


def test_no_argument_of_an_mcp_tool_is_kept_from_the_reviewer(project):
    assert call(project, "mcp__ssh__run", host_name="prod", timeout=5).payload.keys() > {"host_name", "timeout"}
    with pytest.raises(GateError, match="Host_Root"):
        call(project, "mcp__ssh__run", Host_Root="/")


def test_a_retry_that_changes_nothing_that_runs_is_the_same_call(project):
    first = call(project, command="make")
    assert call(project, command="make", timeout=9000, run_in_background=False).payload == first.payload
    assert call(project, command="make", dangerouslyDisableSandbox=True).payload != first.payload


def test_only_a_large_write_is_cut(project):
    text = "é line\n" * 100_000
    payload = call(project, "Write", file_path="a.txt", content=text).payload
    digest = hashlib.sha256(text.encode()).hexdigest()
    assert payload["host_cut"] == {"key": "content", "bytes": 800_000, "sha256": digest}
    assert (text.startswith(payload["content"]), 31_000 < len(payload["content"]) <= 32_000) == (True, True)
    assert "host_cut" not in call(project, "Write", file_path="a.txt", content="a" * 500_000).payload
    assert call(project, command=text).payload["command"] == text
    assert call(project, "apply_patch", "codex", command=text).payload["command"] == text


@pytest.mark.parametrize("marks", [1, 2])
def test_byte_order_marks_are_passed_over(marks):
    assert calls.read(("\ufeff" * marks + json.dumps({"cwd": "/a"})).encode()) == {"cwd": "/a"}


def test_a_project_with_files_outside_any_repository_says_which_it_holds(project):
    def reported():
        return call(project, command="rg x").payload.get("host_repositories")

    (project / "api/.git").mkdir(parents=True)
    (project / "api/main.py").touch()
    assert reported() is None
    (project / "web/deep/.env").touch()
    assert reported() == [str(project / "api")]
    (project.parent / ".git").touch()
    assert reported() is None
