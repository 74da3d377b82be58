"""A stand-in for the parts of GitHub's REST API that the import uses, with their documented limits."""

import base64
import hashlib

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

TOKEN = "made-up-token"


def _sha(content):
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


class GitHub:
    """The private repository acme/ledgers. Each of faults, when not None, answers one request in its turn."""

    def __init__(self):
        self.commits, self.refs, self.trees = {}, {}, {}
        self.requests, self.downloads, self.faults = [], [], []
        self.after_download = lambda: None
        self.app = Starlette(routes=[Route("/api/v3/repos/acme/ledgers{route:path}", self._answer)])

    def push(self, files, branch="trunk"):
        sha = _sha(b"commit %d" % len(self.commits))
        self.commits[sha], self.refs[branch], self.trees[sha] = files, sha, (files, "")

    async def _answer(self, request):
        self.requests.append(request.url.path)
        if self.faults and (fault := self.faults.pop(0)):
            return fault
        if request.headers.get("authorization") != f"Bearer {TOKEN}":
            return Response(status_code=401 if "authorization" in request.headers else 404)
        kind, _, rest = request.path_params["route"].lstrip("/").partition("/")
        if kind == "commits":
            return JSONResponse({"sha": self.refs[rest]}) if rest in self.refs else Response(status_code=422)
        if kind == "git":
            tree = [
                {"path": item["name"], "sha": item["sha"]}
                | ({"mode": "100644", "size": item["size"]} if item["type"] == "file" else {"mode": "040000"})
                for item in self._list(*self.trees[rest.removeprefix("trees/")])
            ]
            return JSONResponse({"tree": tree, "truncated": False})
        if kind == "contents":
            ref = request.query_params.get("ref", "trunk")
            return self._contents(self.commits[self.refs.get(ref, ref)], rest, ".raw" in request.headers["accept"])
        return JSONResponse({"default_branch": "trunk"})

    def _contents(self, files, path, raw):
        if path not in files:
            items = self._list(files, f"{path}/".lstrip("/"))
            return JSONResponse(items[:1000]) if items else Response(status_code=404)
        content = files[path]
        if raw:
            self.downloads.append(path)
            self.after_download()
            return Response(content)
        inline = base64.b64encode(content).decode() if len(content) <= 1024 * 1024 else ""
        name = path.rpartition("/")[2]
        return JSONResponse(
            {"type": "file", "name": name, "size": len(content), "sha": _sha(content), "content": inline}
        )

    def _list(self, files, prefix):
        items = {}
        for path in sorted(path for path in files if path.startswith(prefix)):
            name, is_folder, _ = path.removeprefix(prefix).partition("/")
            items[name] = {"type": "file", "name": name, "size": len(files[path]), "sha": _sha(files[path])}
            if is_folder:
                sha = _sha(f"{id(files)} {prefix}{name}".encode())
                self.trees[sha] = (files, f"{prefix}{name}/")
                items[name] |= {"type": "dir", "size": 0, "sha": sha}
        return list(items.values())
