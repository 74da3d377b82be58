"""A folder or a file in a GitHub repository, read at one commit."""

import json
import math
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import quote

import httpx

from gateledger.addresses import is_web_url
from gateledger.importer.files import File, Listing
from gateledger.problem import Problem

_SOURCE = re.compile(r"github:(?P<repository>[\w.-]+/[\w.-]+)(?:/(?P<path>[^@]*))?(?:@(?P<ref>.+))?")
_PUBLIC_API = "https://api.github.com"
_LONGEST_LISTING = 1000
_ATTEMPTS = 4
_LONGEST_WAIT = 120


@contextmanager
def list_github(source: str) -> Iterator[Listing]:
    parts = _SOURCE.fullmatch(source)
    if not parts:
        raise Problem(f"{source} is not of the form github:OWNER/REPO/PATH[@REF].")
    api = _api()
    headers = {"X-GitHub-Api-Version": "2022-11-28", "User-Agent": "gateledger"}
    if token := _token(api.host):
        if not (token.isascii() and token.isprintable()):
            raise Problem("The GitHub token holds characters that a header cannot.")
        headers["Authorization"] = f"Bearer {token}"

    with httpx.Client(base_url=api, headers=headers, timeout=60, follow_redirects=True) as client:
        try:
            listing = _Repository(client, parts["repository"]).listing((parts["path"] or "").strip("/"), parts["ref"])
        except (ValueError, LookupError, TypeError):
            raise Problem(f"{api.host} did not answer as GitHub's API does. Check GITHUB_API_URL.") from None
        except Problem as problem:
            if api == _PUBLIC_API:
                raise
            raise Problem(f"{problem} GITHUB_API_URL is {api.copy_with(userinfo=b'')}.") from None
        yield listing


def _api() -> httpx.URL:
    url = os.environ.get("GITHUB_API_URL", "").strip() or _PUBLIC_API
    with suppress(httpx.InvalidURL):
        if is_web_url(url):
            return httpx.URL(url)
    raise Problem("GITHUB_API_URL is not a web address. Unset it, or give one like https://github.example.com/api/v3.")


def _token_variables(api_host: str) -> tuple[str, str]:
    """As gh has it, so that a token for github.com never goes to an Enterprise Server."""
    if api_host == "api.github.com" or api_host.endswith(".ghe.com"):
        return "GH_TOKEN", "GITHUB_TOKEN"
    return "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"


def _token(api_host: str) -> str:
    if token := next(filter(None, map(os.environ.get, _token_variables(api_host))), None):
        return token.strip()
    # The host is named so that one host's stored token never goes to another.
    command = ["gh", "auth", "token", "--hostname", api_host.removeprefix("api.")]
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=20, check=True).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""  # A public repository needs none.


class _Repository:
    def __init__(self, client: httpx.Client, name: str) -> None:
        self._client, self._name = client, name
        self._gave_up: Problem | None = None

    def listing(self, path: str, ref: str | None) -> Listing:
        ref = ref or self._get("").json()["default_branch"]
        commit = self._get(f"/commits/{quote(ref)}").json()["sha"]
        found = self._get(f"/contents/{quote(path)}", ref=commit).json()
        if isinstance(found, dict):
            return Listing([self._file(commit, path, found)], is_folder=False)
        if len(found) >= _LONGEST_LISTING:
            found = self._whole_folder(commit, path)
        files = [self._file(commit, f"{path}/{item['name']}".lstrip("/"), item) for item in found]
        return Listing(sorted(files, key=lambda file: file.name), is_folder=True)

    def _whole_folder(self, commit: str, path: str) -> list[dict[str, Any]]:
        """The contents API cuts a long listing short without saying so. The trees API does not."""
        items = self._tree(commit)
        for folder in filter(None, path.split("/")):
            items = self._tree({item["path"]: item["sha"] for item in items}[folder])
        kinds = {"100644": "file", "100755": "file", "120000": "symlink"}
        return [item | {"name": item["path"], "type": kinds.get(item["mode"], "dir")} for item in items]

    def _tree(self, sha: str) -> Any:
        tree = self._get(f"/git/trees/{sha}").json()
        if tree["truncated"]:
            raise Problem(f"A folder of {self._name} is too long for GitHub to list. Import from a clone.")
        return tree["tree"]

    def _file(self, commit: str, path: str, item: dict[str, Any]) -> File:
        name = item["name"] + ("/" if item["type"] == "dir" else "")
        # A link's id stays the same when its target grows.
        blob = item["sha"] if item["type"] == "file" else None
        return File(name, item.get("size", 0), partial(self._read, commit, path), blob)

    def _read(self, commit: str, path: str) -> bytes:
        return self._get(f"/contents/{quote(path)}", "application/vnd.github.raw+json", ref=commit).content

    def _get(self, route: str, accept: str = "application/vnd.github+json", **query: str) -> httpx.Response:
        url = f"/repos/{self._name}{route}".rstrip("/")
        for attempt in range(1, _ATTEMPTS + 1):
            if self._gave_up:
                raise self._gave_up
            wait = 0.1 * 3**attempt
            try:
                response = self._client.get(url, params=query, headers={"Accept": accept})
            except httpx.HTTPError as error:
                cause = str(error).rstrip(".") or type(error).__name__
                problem = Problem(f"Cannot reach {self._client.base_url.host}: {cause}.")
            else:
                if response.is_success:
                    return response
                problem = _refusal(response, url)
                if (limited := _rate_limit_wait(response, attempt)) is not None:
                    wait = limited
                    problem = Problem(f"GitHub's rate limit is reached.{_reason(response)} {_come_back(limited)}")
                    if wait > _LONGEST_WAIT or attempt == _ATTEMPTS:
                        self._gave_up = problem  # Asking on for the other files could get the token banned.
                elif not response.is_server_error:
                    break
            if attempt < _ATTEMPTS and not self._gave_up:
                time.sleep(wait)
        raise problem


def _rate_limit_wait(response: httpx.Response, attempt: int) -> float | None:
    headers = response.headers
    if response.status_code not in (403, 429):
        return None
    if headers.get("retry-after", "").isdigit():
        return int(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdigit():
        return max(int(headers["x-ratelimit-reset"]) - time.time(), 0) + 1
    # A secondary limit that names no time: at least a minute, and longer each time that it is met.
    return 60 * 2.0 ** (attempt - 1) if response.status_code == 429 or "rate limit" in response.text else None


def _come_back(seconds: float) -> str:
    minutes = math.ceil((seconds - 1) / 60)  # Less the second of grace.
    return f"Import again in {minutes} minutes." if minutes > 1 else "Import again in a minute."


def _reason(response: httpx.Response) -> str:
    """GitHub's own words, which tell single sign-on or an address list from a missing permission."""
    try:
        return f" It says: {json.dumps(response.json()['message'][:500])}."
    except (ValueError, LookupError, TypeError):
        return ""


def _refusal(response: httpx.Response, url: str) -> Problem:
    variables = ", ".join(_token_variables(response.url.host))
    advice = {
        401: " The token is wrong or has expired.",
        403: " The token needs to read the repository's contents.",
        404: f" Check the name, path and ref. A private repository needs {variables} or gh auth login.",
        422: " Check the ref.",
    }
    return Problem(
        f"GitHub answered {response.status_code} {response.reason_phrase} for {url}.{_reason(response)}"
        + advice.get(response.status_code, "")
    )
