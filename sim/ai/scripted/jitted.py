"""Compiles a user's @njit function into one that the batch loop calls like any policy.

None of it is cached: a user's code can depend on any file, and takes only seconds to compile.
"""

from collections.abc import Callable
from types import CellType, CodeType, FunctionType
from typing import Any

import numba
from numba import types
from numba.core import cgutils, imputils
from numba.extending import intrinsic, is_jitted

from sim.ai.scripted import failures
from sim.ai.scripted.numba_types import WORD, ListType, address, follow, type_of
from sim.contract.views import Viewer
from sim.kernel import observation as cells
from sim.kernel.jit import compiled, layout
from sim.kernel.observation import Observation

Function = Callable[..., Any]
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def as_plain_python(function: Function) -> Function:
    """It can tell the line of an error, which machine code cannot."""
    return _rebuilt(function, lambda plain: plain, {})


def _rebuilt(jitted: Any, wrap: Callable[[Function], Function], done: dict[Any, Any]) -> Function:
    """The function and the jitted ones that it names, under our options instead of their own."""
    if jitted not in done:
        old = jitted.py_func
        names, closure = dict(old.__globals__), tuple(CellType() for _ in old.__closure__ or ())
        new = FunctionType(old.__code__, names, old.__name__, old.__defaults__, closure)
        done[jitted] = wrap(new)

        def ours(value: Any) -> Any:
            return _rebuilt(value, wrap, done) if is_jitted(value) else value

        names |= {name: ours(names[name]) for name in _names_in(old.__code__) if name in names}
        for cell, original in zip(closure, old.__closure__ or (), strict=True):
            cell.cell_contents = ours(original.cell_contents)
    return done[jitted]


def _names_in(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def compile_policy(function: Function, viewer: Viewer, record_type: type) -> Function:
    view_type, action_type = type_of(viewer.view_type), type_of(viewer.action_type)
    arguments = view_type, ListType(action_type)
    users: Any = _rebuilt(function, numba.njit(boundscheck=True, **_NO_WRAPPERS), {})
    try:
        users.compile(arguments)
    except Exception as error:  # numba's errors have no common base
        raise failures.not_compiled(function, error) from None
    returned = users.nopython_signatures[0].return_type
    if returned not in (action_type, types.Optional(action_type), types.none):
        raise failures.wrong_type(function, str(returned))
    observe = _called_by_address(compiled(viewer.observe))
    ask = _called_by_address(users)

    @intrinsic
    def view_and_actions(_typing: Any, numbers: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            first = builder.bitcast(args[0], WORD.as_pointer())
            view, link = (builder.gep(first, [WORD(n)]) for n in (cells.VIEW, cells.ACTIONS))
            return context.make_tuple(builder, signature.return_type, (view, follow(builder, link)))

        return types.Tuple(arguments)(numbers), emit

    def choose(record: Any, observation: Observation, step: Any) -> int:
        observe(record, observation)
        view, actions = view_and_actions(observation.cells)
        observation.is_being_read = True
        if record.decisions > failures.MOST_DECISIONS_A_TURN * (record.turn + 1):
            raise failures.EndlessTurnError
        chosen = address(ask(view, actions))
        for index, action in enumerate(actions):
            if address(action) == chosen:
                observation.is_being_read = False
                return index
        raise failures.IllegalChoiceError("None")

    record = layout.type_of(record_type)
    step = types.FunctionType(types.none(record, types.int64))
    signature = types.int64(record, layout.type_of(Observation), step)
    return numba.njit(signature, nogil=True)(choose)


def _called_by_address(dispatcher: Any) -> Any:
    """A function of two arguments. Calling it by name would optimise all its code once more."""
    (result,) = dispatcher.overloads.values()

    @intrinsic
    def call(_typing: Any, first: Any, second: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            returns, convention = signature.return_type, context.call_conv
            kind = convention.get_function_type(returns, signature.args).as_pointer()
            start = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
            pointer = builder.inttoptr(WORD(start), kind)
            status, value = convention.call_function(
                builder, pointer, returns, signature.args, args
            )
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return imputils.fix_returning_optional(context, builder, signature, status, value)

        return result.signature, emit

    return call
