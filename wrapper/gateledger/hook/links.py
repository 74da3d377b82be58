"""Finds the symbolic links that a call's paths could pass through, which only this machine can know.

SQL reads the command, and decides which words are paths. A link too many does no harm, and one too few would hide
where a path leads. So this tries whatever could be a path, in every folder that the call could be in.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from urllib.parse import unquote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_LOOKUPS, _MOST_LINKS, _LONGEST_CHAIN = 50_000, 200, 40
_PART = r"""'([^']*)'|"((?:\\.|[^"\\])*+)"|\\(.)|([^ \t\n;&|<>()'"\\]+)"""
# A word is tried after every separator, quoted or not, so an apostrophe in a comment cannot hide a later word.
_WORD = rf"(?<![^ \t\n;&|<>()])(?=((?:{_PART})++))"
_WILD = "\0"  # Stands for a glob's wildcard, since no path can hold it.
_MOVES = ("cd", "pushd", "-C")
_FOLDER_KEYS = ("dir_path", "directory", "workdir", "cwd")
_PATCHED = r"(?m)^\s*\*\*\* (?:Add File|Update File|Delete File|Move to): (.*)"
# Their links lead to one place for the hook, and to another for the command.
_PER_PROCESS = ("/proc/", "/dev/")


class _Unknowable(Exception):
    pass


def links_of(tool_name: str, arguments: dict[str, Any], cwd: str, home: str) -> dict[str, str] | None:
    """Each link, and the real path that it leads to. None when there is no telling."""
    # Gemini CLI edits any file whose path ends in a relative one that is not there: ci.yml can be a workflow.
    if tool_name == "replace" and arguments.get("old_string"):
        path = str(arguments.get("file_path"))
        if not (os.path.isabs(path) or os.path.exists(os.path.normpath(os.path.join(cwd, path)))):
            return None

    search = _Search(home)
    try:
        search.start_in(cwd)
        for key in _FOLDER_KEYS:
            for folder in _spellings(arguments.get(key)):
                search.enter(folder)
        for key, value in arguments.items():
            if key == "command" and tool_name == "apply_patch":
                search.follow_all([path.strip() for path in re.findall(_PATCHED, str(value))])
            elif key == "command":
                for command in _texts(value):
                    search.follow_command(command)
            elif tool_name == "read_many_files":
                search.follow_all([_with_wildcards(path) for path in _spellings(value)])
            if key.lower().endswith(("path", "paths", "pattern", "include")):
                search.follow_all(_spellings(value))
        "".join([*search.links, *search.links.values()]).encode()  # The gate stores only UTF-8.
    except (_Unknowable, UnicodeEncodeError):
        return None
    return search.links


def _texts(value: object) -> list[str]:
    return [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]


def _spellings(value: object) -> list[str]:
    """A path as it was given, and as a host may take it: trimmed, decoded, or with ".." applied before any link."""
    given = [text for text in _texts(value) if text]
    given += [path.strip().removeprefix("@").removeprefix("file://") for path in given]
    given += [unquote(path) for path in given]
    return list(dict.fromkeys(given + [os.path.normpath(path) for path in given]))


def _with_wildcards(glob: str) -> str:
    return re.sub(r"[*?]|\[[^][/]*\]|\{[^{}/]*\}", _WILD, glob) if set(glob) & set("*?[{") else glob


def _unquoted(word: str) -> str:
    if not set(word) & set("'\"\\"):
        return _with_wildcards(word)
    parts = (
        single
        + (re.sub(r'\\\n|\\([$`"\\])', r"\1", double) if "\\" in double else double)
        + escaped.strip("\n")
        + _with_wildcards(bare)
        for single, double, escaped, bare in re.findall(_PART, word, re.DOTALL)
    )
    return "".join(parts)


def _paths_in(word: str) -> set[str]:
    """The word, and what could be a path joined to an option: -flist, --file=list, body=@list."""
    joined = {word[at:] for at in range(2, min(len(word), 12))} if word[:1] == "-" and word[:2] != "--" else set()
    return {word, word.partition("=")[2], word.partition("@")[2], *joined} - {""}


class _Search:
    """The file system's root is the empty string."""

    def __init__(self, home: str) -> None:
        self.links: dict[str, str] = {}
        self._home = home
        self._lookups = 0
        self._folders: dict[str, str] = {}
        """Where the call could be: as a shell would name it, and its real path."""

    def start_in(self, folder: str) -> None:
        self._folders = {name: real for real in self._walk("", folder) for name in (folder, real)}

    def enter(self, path: str, even_if_absent: bool = True) -> None:
        """A shell applies ".." to the name that it came by, and other programs to the real folder."""
        found = {real: real for real in self._follow(path)}
        expanded = self._home + path[1:] if path.partition("/")[0] == "~" else path
        for name in self._folders:
            lexical = os.path.normpath(os.path.join(name or "/", expanded))
            for real in self._walk("", lexical):
                found[lexical] = real
        self._folders |= {name: real for name, real in found.items() if even_if_absent or os.path.isdir(real or "/")}

    def follow_all(self, paths: list[str] | set[str]) -> None:
        for path in paths:
            self._follow(path)

    def follow_command(self, command: str) -> None:
        moving, operands, end, tried = False, 0, 0, set()
        # The command may make a folder, and from there only ".." leads to anything that exists.
        may_climb = ".." in re.sub(r"""['"\\\n]""", "", command)
        for match in re.finditer(_WORD, command, re.DOTALL):
            self._count(len(match[1]) // 100)
            between, end, word = command[end : match.start()], match.end(1), _unquoted(match[1])
            moving = moving and not any(mark in between for mark in ("\n", ";", "|", "&&"))
            if word == "cd":
                self.enter(self._home)
            if word.startswith("-C") and word[2:]:
                self.enter(word[2:], may_climb)
            if moving:
                self.enter(word, may_climb and not operands)
                operands += not word.startswith("-")
            if (word, len(self._folders)) not in tried:
                tried.add((word, len(self._folders)))
                self.follow_all(_paths_in(word))
            if word in _MOVES:
                moving, operands = True, 0

    def _follow(self, path: str) -> list[str]:
        starts = [""] if path.startswith("/") else set(self._folders.values())
        ends = [end for start in starts for end in self._walk(start, path)]
        return ends + self._walk("", self._home + path[1:]) if path.partition("/")[0] == "~" else ends

    def _walk(self, start: str, path: str, chain: int = 0) -> list[str]:
        """The real paths that this leads to from a real folder. They need not exist."""
        places, names = [start], path.split("/")
        for number, name in enumerate(names, 1):
            if name == "..":
                if any(place.startswith(_PER_PROCESS) for place in places):
                    raise _Unknowable
                places = [place.rpartition("/")[0] for place in places]
            elif _WILD in name:
                if name == _WILD * 2 and number < len(names):
                    places = [folder for place in places for folder in self._folders_under(place)]
                    matched = places[:]
                else:
                    matched = []
                glob = name.replace("[", "[[]").replace(_WILD, "*")
                entries = (entry for place in places for entry in self._entries(place) if fnmatchcase(entry.name, glob))
                matched += [self._real(entry.path, chain) if entry.is_symlink() else entry.path for entry in entries]
                places = list(dict.fromkeys(matched))
            elif name not in ("", "."):
                places = [self._real(f"{place}/{name}", chain) for place in places]
        return places

    def _real(self, path: str, chain: int) -> str:
        self._count()
        if path in self.links:
            return self.links[path].rstrip("/")
        if path.startswith(_PER_PROCESS):
            return path
        try:
            target = os.readlink(path)
        except (OSError, ValueError):  # It is no link, or the command cannot reach it either.
            return path
        if chain > _LONGEST_CHAIN or len(self.links) >= _MOST_LINKS:
            raise _Unknowable
        (real,) = self._walk("" if target.startswith("/") else path.rpartition("/")[0], target, chain + 1)
        self.links[path] = real or "/"
        return real

    def _folders_under(self, folder: str) -> list[str]:
        found = [folder]
        for place in found:
            found += [entry.path for entry in self._entries(place) if entry.is_dir(follow_symlinks=False)]
        return found

    def _entries(self, folder: str) -> Iterator[os.DirEntry[str]]:
        self._count()
        if f"{folder}/".startswith(_PER_PROCESS):
            return
        try:
            with os.scandir(folder or "/") as entries:
                for entry in entries:
                    self._count()
                    yield entry
        except (OSError, ValueError):
            return

    def _count(self, lookups: int = 1) -> None:
        self._lookups += lookups
        if self._lookups > _MOST_LOOKUPS:
            raise _Unknowable
