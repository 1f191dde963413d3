"""Joining the page's JavaScript modules into one script, since one file can import no other."""

import posixpath
import re

from fouine_sim.report import templates

IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


def joined(first: str) -> str:
    """A module of app/, after all that it imports. They share one scope, so names must differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = templates.source(__package__, f"app/{name}")
            for imported in IMPORT.findall(source):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)))
            sources[name] = re.sub(r"(?m)^export ", "", IMPORT.sub("", source))

    add(first)
    return "\n".join(['"use strict";', *sources.values()])
