"""What `sim/kernel` assumes of numba and llvmlite beyond their documentation.

Each test is named for one assumption, and its docstring names the code that rests on it. None uses
that code, so a failure here means that the library has changed.
"""

import ast
import collections
import ctypes
import functools
import inspect
import pkgutil
import re
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numba
import pytest
from llvmlite import binding, ir
from numba import extending, njit, types

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="needs the JIT")
KERNEL = Path(__file__).parents[3] / "sim/kernel"
WORD, BYTE = ir.IntType(64), ir.IntType(8)


def private(name):
    """Found only as a test runs, so that one name that has moved does not fail them all."""
    return pkgutil.resolve_name(f"numba.core.{name}")


def emitting(emit, returns=types.int64):
    """A function of one argument, whose code `emit(context, builder, value)` writes."""

    @extending.intrinsic
    def operation(_typing, value):
        return returns(value), lambda context, builder, _, args: emit(context, builder, *args)

    return lambda value: operation(value)


def new_type(name, base=types.Type):
    """A class of its own, so that what is registered for it touches no other code."""
    kind = type(name, (base,), {})
    extending.register_model(kind)(extending.models.OpaqueModel)
    return kind(name)


def blank(kind):
    """In compiled code, a call of this gives a value of the type."""

    @extending.intrinsic
    def make(_typing):
        return kind(), lambda context, *_: context.get_constant_null(kind)

    return make


def successor(number):
    if number < 0:
        raise ValueError("negative")
    return number + 1


# Names


def names_in(path):
    """The dotted names that a file takes from the two libraries."""
    nodes, imported = list(ast.walk(ast.parse(path.read_text()))), {}
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {each.asname or each.name: home + each.name for each in node.names}
    paths = (ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute))
    parts = (path.partition(".") for path in paths if re.fullmatch(r"[\w.]+", path))
    inner = (f"{imported[first]}.{rest}" for first, _, rest in parts if first in imported)
    return {name for name in (*imported.values(), *inner) if re.match(r"(numba|llvmlite)\b", name)}


def test_every_name_that_the_kernel_takes_from_them_exists():
    names = {name: path.name for path in KERNEL.rglob("*.py") for name in names_in(path)}
    assert "numba.core.caching._CacheLocator" in names
    missing = []
    for name, file in names.items():
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            missing.append(f"{name}, in {file}")
    assert missing == []


# The cache


def test_a_cache_locator_needs_only_a_path_a_stamp_and_a_disambiguator():
    """compiler._Locator"""
    methods = {"get_cache_path", "get_source_stamp", "get_disambiguator"}
    assert private("caching._CacheLocator").__abstractmethods__ == methods


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """Compiles one source, as if from any file and line, with a locator like Talus's."""

    class Locator(private("caching._CacheLocator")):
        from_function = classmethod(lambda cls, _function, _file: cls())
        get_cache_path = staticmethod(lambda: str(tmp_path))
        get_source_stamp = staticmethod(lambda: 0)
        get_disambiguator = staticmethod(lambda: "0")

    def compile_from(file="here/entry.py", line=1):
        code = successor.__code__.replace(co_filename=file, co_firstlineno=line)
        return njit("int64(int64)", cache=True)(type(successor)(code, {"__name__": "builtins"}))

    numba.config.reload_config()  # or a change in the environment would undo the setting
    monkeypatch.setitem(sys.modules, "our_cache", SimpleNamespace(Locator=Locator))
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "our_cache.Locator")
    return compile_from


def test_a_locator_named_in_the_config_decides_where_code_is_kept(cached, tmp_path):
    """compiler._build"""
    cached()
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".nbc", ".nbi"]


def test_cached_code_is_found_again_after_its_source_has_moved(cached):
    """compiler._Locator"""
    cached()
    again = cached("elsewhere/entry.py", line=100)
    assert (again(1), again.stats.cache_hits.total()) == (2, 1)


def test_the_compile_event_comes_only_when_the_cache_misses(cached):
    """compiler._Announcer"""
    counts = []
    for _ in range(2):
        with private("event").install_recorder("numba:compile") as recorder:
            cached()
        counts.append(len(recorder.buffer))
    assert counts[0] > counts[1] == 0


def test_the_cache_option_acts_only_through_enable_caching(cached, tmp_path, monkeypatch):
    """user_code.functions.uncached"""
    monkeypatch.setattr(private("dispatcher.Dispatcher"), "enable_caching", lambda self: None)
    assert cached()(1) == 2
    assert list(tmp_path.iterdir()) == []


def test_cached_code_is_kept_apart_by_the_processors_features():
    """sources.fingerprint leaves them out, and quantised._add_share reads them."""
    codegen = private("registry.cpu_target").target_context.codegen()
    cache = SimpleNamespace(_py_func=successor)
    assert codegen.magic_tuple() in private("caching.Cache")._index_key(cache, (), codegen)


def test_the_optimisation_level_is_a_number():
    """sources.fingerprint"""
    assert int(numba.config.OPT) in range(4)


def test_the_magic_tuple_ends_with_the_features_joined_by_commas():
    """quantised._add_share"""
    features = private("registry.cpu_target").target_context.codegen().magic_tuple()[-1]
    assert re.fullmatch(r"([+-][\w.-]+(,|$))*", features)
    assert ("avx2" in features) == ("avx2" in binding.get_host_cpu_features())


# One library for many kernels


def test_a_librarys_passes_can_be_replaced_by_one_of_our_own():
    """lowering._optimise_once"""
    passes = []

    def emit(context, _builder, value):
        library = context.active_code_library
        assert library.codegen._data_layout
        assert library.codegen._pass_builder(opt=2).getModulePassManager()
        library._optimize_functions = lambda _module: passes.append("functions")
        library._optimize_final_module = lambda: passes.append(type(library._final_module))
        return value

    assert njit("int64(int64)")(emitting(emit))(3) == 3
    assert set(passes) == {"functions", binding.ModuleRef}


def context_in(**options):
    seen = []

    def note(context, _builder, value):
        seen.append((bool(context.enable_boundscheck), context.enable_nrt))
        return value

    njit("int64(int64)", **options)(emitting(note))
    return SimpleNamespace(checks=seen[0][0], counts=seen[0][1])


@pytest.mark.parametrize("setting", [None, 0, 1])
def test_the_config_alone_decides_whether_kernels_check_bounds(setting, monkeypatch):
    """layout._item, and sources.fingerprint"""
    numba.config.reload_config()
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", setting)
    assert context_in().checks == (setting == 1)


def test_the_option_nrt_turns_reference_counting_off():
    """compiler._build"""
    assert [context_in(_nrt=setting).counts for setting in (True, False)] == [True, False]


def test_a_function_declared_after_an_earlier_compile_can_be_called():
    """lowering.declare"""
    templates = private("typing.templates")
    assert njit(successor)(1) == 2

    def double(number): ...

    class Rule(templates.AbstractTemplate):
        key = double

        def generic(self, args, _keywords):
            return types.int64(*args)

    templates.infer_global(double, types.Function(Rule))
    extending.lower_builtin(double, types.Any)(lambda _c, builder, _s, a: builder.add(*a, *a))
    assert njit(lambda: double(21))() == 42


def test_an_error_passes_through_a_function_that_came_as_an_argument():
    """hints"""
    signature = types.int64(types.FunctionType(types.int64(types.int64)))
    with pytest.raises(ValueError, match="negative"):
        njit(signature, _nrt=False)(lambda step: step(-1))(njit("int64(int64)")(successor))


def test_a_named_tuples_type_may_say_what_converts_to_it_and_is_unboxed_as_declared():
    """layout.TupleType"""
    kind = collections.namedtuple("Kit", "step")

    class Lenient(types.NamedTuple):
        def can_convert_from(self, _context, _given):
            return private("typeconv.Conversion").safe

    extending.register_model(Lenient)(extending.models.TupleModel)
    declared = Lenient([types.FunctionType(types.int64(types.int64))], kind)
    call = njit(types.int64(declared), _nrt=False)(lambda kit: kit.step(1))
    assert call(kind(njit("int64(int64)")(successor))) == 2


# Structs, arrays and codes


def test_types_of_one_class_are_told_apart_by_name():
    """layout.StructType, layout.ArrayType"""
    kind = type("Named", (types.Type,), {})
    assert kind("a") is kind("a") != kind("b")


def test_an_opaque_value_is_a_pointer_to_bytes():
    """layout._field, layout._item"""
    context = private("registry.cpu_target").target_context
    assert context.get_value_type(new_type("Opaque")).pointee == BYTE


def test_a_buffers_first_field_is_its_address():
    """layout._unbox_struct"""
    kind, cls = new_type("Buffer"), type("Record", (ctypes.c_int64 * 2,), {})
    extending.typeof_impl.register(cls)(lambda _value, _context: kind)

    @extending.unbox(type(kind))
    def unbox(_type, value, unboxing):
        api, builder = unboxing.pyapi, unboxing.builder
        buffer = api.alloca_buffer()
        api.get_buffer(value, buffer)
        address = builder.load(builder.bitcast(buffer, BYTE.as_pointer().as_pointer()))
        return extending.NativeValue(address, cleanup=lambda: api.release_buffer(buffer))

    record = cls()
    address_of = njit(emitting(lambda _context, builder, value: builder.ptrtoint(value, WORD)))
    assert address_of(record) == ctypes.addressof(record)


def test_any_object_typed_as_a_module_has_its_attributes_folded():
    """layout._typeof_codes"""
    module, codes = ModuleType("codes"), type("Codes", (), {})()
    module.SEVEN = 7
    extending.typeof_impl.register(type(codes))(lambda _value, _context: types.Module(module))
    assert njit(lambda: codes.SEVEN)() == 7


def test_constant_bytes_become_a_global_with_the_prefix_bytes():
    """layout._constant_array"""
    module = ir.Module()
    private("registry.cpu_target").target_context.insert_const_bytes(module, b"1", name="ours")
    assert list(module.globals) == [".bytes.ours"]


def test_generic_hooks_serve_every_attribute_of_every_subclass():
    """layout._Fields, thing_types._Fields"""
    templates, base = private("typing.templates"), type("Base", (types.Type,), {})
    make, written = blank(new_type("Derived", base)), []

    @templates.infer_getattr
    class Fields(templates.AttributeTemplate):
        key = base

        def generic_resolve(self, _owner, _name):
            return types.int64

    extending.lower_getattr_generic(base)(lambda _c, _b, _type, _value, name: WORD(len(name)))
    extending.lower_setattr_generic(base)(lambda _c, _b, _sig, _args, name: written.append(name))

    @njit
    def use():
        make().target = 1
        return make().four

    assert (use(), written) == (4, ["target"])


def width(number):
    """At the top of a module, where numba looks for a function that it is taught."""


def test_arguments_are_cast_to_the_signature_that_a_template_gives():
    """intrinsics.twin, layout._GetItem"""
    templates = private("typing.templates")

    @templates.infer_global(width)
    class Typing(templates.AbstractTemplate):
        def generic(self, _args, _keywords):
            return types.int64(types.int64)

    lower = extending.lower_builtin(width, types.VarArg(types.Any))
    lower(lambda _context, _builder, _signature, args: WORD(args[0].type.width))
    assert njit("int64(int8)")(lambda number: width(number))(1) == 64


def test_the_dummy_value_stands_for_none():
    """intrinsics.twin, layout._set_item"""
    assert njit(emitting(lambda context, *_: context.get_dummy_value(), types.none))(0) is None


def test_return_user_exc_raises_without_reference_counting():
    """layout._item, thing_types._get_item"""

    def emit(context, builder, value):
        with builder.if_then(builder.icmp_signed(">", value, WORD(0))):
            context.call_conv.return_user_exc(builder, IndexError, ("ours",))
        return value

    with pytest.raises(IndexError, match="ours"):
        njit(_nrt=False)(emitting(emit))(1)


def test_an_iterator_may_be_a_bare_pointer_with_only_iternext():
    """intrinsics._next_bit, thing_types._next_item"""
    imputils, kind = private("imputils"), type("Countdown", (types.SimpleIteratorType,), {})
    model = functools.partial(extending.models.PrimitiveModel, be_type=WORD.as_pointer())
    extending.register_model(kind)(model)

    @extending.lower_builtin("iternext", kind)
    @imputils.iternext_impl(imputils.RefType.UNTRACKED)
    def count_down(_context, builder, _signature, args, result):
        left = builder.load(args[0])
        result.set_valid(builder.icmp_signed(">", left, WORD(0)))
        result.yield_(left)
        builder.store(builder.sub(left, WORD(1)), args[0])

    @extending.intrinsic
    def countdown(_typing, _start):
        signature = kind("countdown", types.int64)(types.int64)
        return signature, lambda _c, builder, _s, a: private("cgutils.alloca_once_value")(
            builder, *a
        )

    @njit
    def digits():
        number = 0
        for digit in countdown(3):
            number = 10 * number + digit
        return number

    assert digits() == 321


# llvmlite and LLVM


def new_function(*parameters, module=None, name="entry"):
    function = ir.Function(module or ir.Module(), ir.FunctionType(WORD, parameters), name)
    return ir.IRBuilder(function.append_basic_block()), *function.args


def optimised(module):
    """The text of its function `entry`, after numba's passes."""
    library = private("registry.cpu_target").target_context.codegen().create_library("ours")
    with private("compiler_lock.global_compiler_lock"):
        library.add_ir_module(module)
        library.finalize()
    return str(library.get_function("entry"))


def test_a_cast_to_the_same_type_is_left_out():
    """layout._load, layout._store"""
    builder, word, double = new_function(WORD, ir.DoubleType())
    assert builder.sext(word, WORD) is builder.trunc(word, WORD) is word
    assert builder.fpext(double, double.type) is builder.fptrunc(double, double.type) is double


def test_a_number_as_a_vector_constant_fills_every_lane():
    """quantised._product, quantised._to_fixed"""
    assert str(ir.VectorType(BYTE, 2)(7)) == "<2 x i8> <i8 7, i8 7>"


def test_an_address_keeps_an_attribute_that_we_give_it():
    """aliasing.name_field"""
    builder, base = new_function(BYTE.as_pointer())
    address = builder.gep(base, [WORD(1)], inbounds=True)
    assert not hasattr(address, "field_name")
    address.field_name = "life"
    assert address.field_name == "life"


@pytest.mark.parametrize(("other", "may_alias"), [("a", True), ("", True), ("b", False)])
def test_a_label_aliases_only_itself_and_its_ancestors(other, may_alias):
    """aliasing.label"""
    builder, first, second = new_function(WORD.as_pointer(), WORD.as_pointer())
    accesses = builder.store(WORD(1), first), builder.store(WORD(2), second), builder.load(first)
    builder.ret(accesses[-1])
    for access, field in zip(accesses, ("a", other, "a"), strict=True):
        node = builder.module.add_metadata(["root"])
        for name in filter(None, ("word", field)):
            node = builder.module.add_metadata([name, node, WORD(0)])
        access.set_metadata("tbaa", builder.module.add_metadata([node, node, WORD(0)]))
    assert ("ret i64 1\n" not in optimised(builder.module)) == may_alias


@pytest.mark.parametrize(("threshold", "is_inlined"), [(1, False), (9000, True)])
def test_a_calls_attributes_are_a_set_that_can_hold_its_inlining_threshold(threshold, is_inlined):
    """lowering._Module.call"""
    callee, value = new_function(WORD, name="long")
    for _ in range(50):
        value = callee.xor(callee.mul(value, value), value)
    callee.ret(value)
    builder, argument = new_function(WORD, module=callee.module)
    call = builder.call(callee.function, [argument])
    builder.ret(call)
    set.add(call.attributes, f'"function-inline-threshold"="{threshold}"')
    assert ("@long" not in optimised(builder.module)) == is_inlined


@pytest.mark.parametrize(
    "declaration",
    [
        "<64 x i16> @llvm.sadd.sat.v64i16(<64 x i16>, <64 x i16>)",
        "<16 x i16> @llvm.x86.avx2.pmul.hr.sw(<16 x i16>, <16 x i16>)",
        "<64 x float> @llvm.rint.v64f32(<64 x float>)",
        "<64 x float> @llvm.sqrt.v64f32(<64 x float>)",
    ],
    ids=lambda declaration: re.search(r"llvm[\w.]+", declaration)[0],
)
def test_llvm_knows_the_intrinsic(declaration):
    """quantised and simd. LLVM gives attributes to those that it knows."""
    module = binding.parse_assembly(f"declare {declaration}")
    module.verify()
    assert "nounwind" in str(module)


# Users' own @njit functions


def test_a_function_without_wrappers_can_be_called_by_its_address():
    """user_code.policy.called_by_address"""
    callee = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)(
        lambda n: 6 // n if n < 9 else None
    )
    callee.compile((types.int64,))
    (result,) = callee.overloads.values()
    signature = result.signature

    def emit(context, builder, value):
        convention, kinds = context.call_conv, (signature.return_type, signature.args)
        start = WORD(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
        pointer = builder.inttoptr(start, convention.get_function_type(*kinds).as_pointer())
        status, returned = convention.call_function(builder, pointer, *kinds, [value])
        with builder.if_then(status.is_error):
            convention.return_status_propagate(builder, status)
        fix = private("imputils.fix_returning_optional")
        return fix(context, builder, signature, status, returned)

    caller = njit(emitting(emit, signature.return_type))
    assert (caller(2), caller(9)) == (3, None)
    with pytest.raises(ZeroDivisionError):
        caller(0)


def test_an_optional_is_a_struct_of_valid_and_data():
    """thing_types._get_field, thing_types.address"""

    def emit(context, builder, value):
        optional = context.make_helper(builder, types.Optional(types.int64))
        optional.valid, optional.data = builder.icmp_signed(">", value, WORD(0)), value
        return optional._getvalue()

    if_positive = njit(emitting(emit, types.Optional(types.int64)))
    assert (if_positive(5), if_positive(-5)) == (5, None)


@pytest.mark.parametrize(("text", "width"), [("ab", 1), ("\u5f71b", 2), ("\U0001f3b2b", 4)])
def test_a_string_may_borrow_its_characters_and_its_kind_is_their_width(text, width):
    """thing_types._text"""
    characters = ({1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32}[width] * 2)()
    characters[:] = list(map(ord, text))

    def emit(context, builder, address):
        string = context.make_helper(builder, types.unicode_type)
        string.data, string.length = builder.inttoptr(address, string.data.type), WORD(2)
        string.kind, string.hash = string.kind.type(width), string.hash.type(-1)
        string.is_ascii = string.is_ascii.type(int(text.isascii()))
        return string._getvalue()

    assert njit(emitting(emit, types.unicode_type))(ctypes.addressof(characters)) == text


def test_a_value_can_be_boxed_as_a_pickled_constant():
    """thing_types._for_printing"""
    kind = new_type("Printed")
    make = blank(kind)
    box = extending.box(type(kind))
    box(lambda _type, _value, c: c.pyapi.unserialize(c.pyapi.serialize_object("ours")))
    assert njit(lambda: make())() == "ours"


def test_a_method_is_overloaded_for_one_class_with_the_signature_that_it_wraps():
    """thing_types._add_method"""
    kind = new_type("WithMethod")
    make = blank(kind)

    def plus(self, first: int, second: int = 2) -> int:
        return first + second

    typer = functools.wraps(plus)(lambda *args, **keywords: plus)
    extending.overload_method(type(kind), "plus", strict=False)(typer)
    assert njit(lambda: make().plus(first=1))() == 3


def test_an_error_of_compiling_names_the_cause_and_then_the_file_and_line():
    """sim.ai.scripted.failures.not_compiled"""
    with pytest.raises(numba.TypingError) as failure:
        njit("int64()")(lambda: names_in(0))
    line = inspect.currentframe().f_lineno - 1
    place = rf'File ".*test_numba_api\.py", line {line}'
    assert re.search(rf"(?s)Untyped global name.*'function'.*\n.*{place}", str(failure.value))
