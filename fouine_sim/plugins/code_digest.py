"""A digest of what a plug-in does, from its finished LLVM code, which has every helper in it."""

import hashlib
import re

from fouine_sim.jit.digests import array_digest, unique
from fouine_sim.plugins.recompiling import Compilation

# What cannot change an answer: comments, hints to the optimiser, and each error's text and place.
IRRELEVANT = re.compile(
    r'(?m)^(?:;|!|source_filename|@"?\.const\.pickle|@_ZN08NumbaEnv).*|  +; preds = .*'
    r"|^.*llvm\.experimental\.noalias.*|(?:, ![\w.]+ !\d+)+$"
)
NAME = re.compile(r'c"[^"]*"|[@%](?:"[^"]*"|[-\w$.]+)|^(?:"[^"]*"|[-\w$.]+):', re.MULTILINE)
DECLARED = re.compile(r'(?m)^(?:declare .*?|(?=\S+ = external ))(@(?:"[^"]*"|[-\w$.]+))')
ADDRESS = re.compile(r"(?m)^(@\"?numba\.dynamic\.globals.*inttoptr \(i64 )(\d+)")


def uses_unseeded_chance(llvm: str) -> bool:
    """Whether it draws from `random` or `np.random`, which no seed of ours repeats."""
    return bool(re.search(r"numba_get_\w+_random_state", llvm))


def code_digest(llvm: str, compilation: Compilation) -> str:
    """Code that reaches anything which cannot be read here gets a digest that never recurs."""
    if uses_unseeded_chance(llvm) or compilation.calls_python:
        return unique()
    code = IRRELEVANT.sub("", llvm)
    # numba leaves a large array where it is, and compiles in its address.
    contents: dict[int, str] = {}
    for array in compilation.arrays:
        contents[array.ctypes.data] = contents.get(array.ctypes.data, "") + array_digest(array)
        contents[id(array)] = "array"
    code = ADDRESS.sub(lambda match: match[1] + contents.get(int(match[2]), unique()), code)
    return hashlib.sha256(_renamed(code).encode()).hexdigest()


def _renamed(code: str) -> str:
    """Names numbered in order of appearance, as numba's depend on what it compiled before."""
    names = {name: name for name in DECLARED.findall(code)}

    def rename(match: re.Match[str]) -> str:
        if match[0].startswith('c"'):
            return match[0]
        name = match[0] if match[0][0] in "@%" else "%" + match[0][:-1]
        return names.setdefault(name, f"%{len(names)}")

    return re.sub(r"\n+", "\n", NAME.sub(rename, code))
