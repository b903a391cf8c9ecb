"""Compiles a user's @njit function into one that the game loop calls like any policy.

None of it is cached: a user's code can depend on any file, and takes only seconds to compile.
"""

from typing import Any

import numba
from numba import types
from numba.core import cgutils, imputils
from numba.extending import intrinsic

from sim.kernel import observation as cells
from sim.kernel.jit import layout
from sim.kernel.observation import Observation
from sim.kernel.user_code.functions import Function, rebuilt
from sim.kernel.user_code.thing_types import WORD, ListType, address, follow, type_of

_inner_jit = numba.njit(boundscheck=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


class ReturnTypeError(Exception):
    """Its argument is the type that the function returns in place of an action."""


def compile_choice(function: Function, view_type: type, action_type: type) -> Function:
    """(record, observation) -> the index of the action that the function returns, or -1."""
    action = type_of(action_type)
    arguments = type_of(view_type), ListType(action)
    users: Any = rebuilt(function, _inner_jit, {})
    users.compile(arguments)
    returned = users.nopython_signatures[0].return_type
    if returned not in (action, types.Optional(action), types.none):
        raise ReturnTypeError(str(returned))
    ask = called_by_address(users)

    @intrinsic
    def view_and_actions(_typing: Any, numbers: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            first = builder.bitcast(args[0], WORD.as_pointer())
            view, link = (builder.gep(first, [WORD(n)]) for n in (cells.VIEW, cells.ACTIONS))
            return context.make_tuple(builder, signature.return_type, (view, follow(builder, link)))

        return types.Tuple(arguments)(numbers), emit

    def choice(record: Any, observation: Observation) -> int:
        view, actions = view_and_actions(observation.cells)
        chosen = address(ask(view, actions))
        for index, each in enumerate(actions):
            if address(each) == chosen:
                return index
        return -1

    return _inner_jit(choice)


def compile_policy(choose: Function, record_type: type) -> Function:
    record = layout.type_of(record_type)
    step = types.FunctionType(types.none(record, types.int64))
    signature = types.int64(record, layout.type_of(Observation), step)
    return numba.njit(signature, nogil=True)(choose)


def called_by_address(dispatcher: Any) -> Any:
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
