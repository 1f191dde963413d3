"""Having the compiler run a plug-in for several tables at once, each in 64 bits of a vector.

The compiler then works out every branch for every table, and picks. That is far more arithmetic,
but the CPU has no branch left to guess wrong.
"""

import graphlib
import re
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fouine_sim.jit.cpu import has

# Past this, working out every branch costs more than guessing wrong.
MOST_INSTRUCTIONS = 1200
CHEAP = re.compile(
    r"(?:add|sub|mul|and|or|xor|shl|[al]shr|icmp|select|phi|br|freeze|[sz]ext|trunc|bitcast|load"
    r"|getelementptr|(?:tail )?call [^@]*@llvm\.(?:ctpop|ct[lt]z|[su]m(?:in|ax)|abs|usub\.sat"
    r"|fsh[lr]|assume|experimental\.noalias))\b(?!.*i128)"
)
JUMP = re.compile(r"label %([^\s,]+)")
ANSWER = re.compile(r"store i64 .*%retptr|ret i32 0$")


def width(context: Any) -> int:
    """How many tables share a vector. It is 1 where vectors would not pay."""
    return 8 if has(context, "avx512f") else 4 if has(context, "avx2") else 1


def can_vectorise(function: Any, arguments: tuple[Any, ...]) -> bool:
    """Whether a function compiles to loads and arithmetic alone: no loop, call or error."""
    function.compile(arguments)
    result = function.overloads[arguments]
    module = binding.parse_assembly(function.inspect_llvm(arguments))
    blocks = [str(block) for block in module.get_function(result.fndesc.mangled_name).blocks]
    steps = [re.sub(r"^\s+(\S+ = )?", "", line) for text in blocks for line in _steps(text)]
    plain = all(CHEAP.match(step) or ANSWER.match(step) for step in steps)
    short = len(steps) <= MOST_INSTRUCTIONS
    return width(result.target_context) > 1 and plain and short and not _has_loop(blocks)


def _steps(block: str) -> list[str]:
    return [line for line in block.splitlines() if line.startswith("  ")]


def _has_loop(blocks: list[str]) -> bool:
    onward = {text.strip().partition(":")[0]: JUMP.findall(text) for text in blocks}
    try:
        graphlib.TopologicalSorter(onward).prepare()
    except graphlib.CycleError:
        return True
    return False


@intrinsic
def vectorised(typing: Any, answers: Any, size: Any, function: Any, arguments: Any) -> Any:
    """`answers[place] = function(place, *arguments)` for each place. The function must fit.

    It is also run for the few places that fill the last vector, so `answers` needs room for those.
    """
    call = function.get_call_type(typing, (types.int64, *arguments), {})

    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        start = context.make_array(answers)(context, builder, values[0]).data
        given = cgutils.unpack_tuple(builder, values[3])
        compiled = context.get_function(function, call)
        lanes, word = width(context), values[1].type
        whole_vectors = builder.and_(builder.add(values[1], word(lanes - 1)), word(-lanes))
        with cgutils.for_range(builder, whole_vectors) as loop:
            answer = compiled(builder, [loop.index, *given])
            builder.store(answer, builder.gep(start, [loop.index]))
            last = builder.block
        last.terminator.set_metadata("llvm.loop", _hints(builder.module, lanes))
        return context.get_dummy_value()

    return types.none(answers, types.int64, function, arguments), codegen


def _hints(module: ir.Module, lanes: int) -> ir.MDValue:
    wanted = {"llvm.loop.vectorize.width": lanes, "llvm.loop.interleave.count": 1}
    hints = [module.add_metadata([name, ir.IntType(32)(value)]) for name, value in wanted.items()]
    # LLVM knows a loop's hints by their first being the list itself.
    loop = ir.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, *hints)
    return loop
