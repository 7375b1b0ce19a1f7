"""Reads off the source which keys it can give to ``Text``, also where a key is put together.

A key is followed through f-strings, conditions, loops over what a module or class holds, and functions such
as ``say`` that add a prefix. A part that is known only during a game becomes ``*``.
"""

import ast
import inspect
import pkgutil
import re
import textwrap
from collections.abc import Collection
from dataclasses import fields, is_dataclass
from enum import EnumType
from functools import cache
from importlib import import_module
from itertools import product

import kq_notebooks
from kq_notebooks.core.text import Messages, Speaker, Text
from kq_notebooks.games import GAMES

ANY = "*"
_DEEPEST = 4
_BEGINS_A_KEY = re.compile(rf"f.({'|'.join([*GAMES, 'core', 'ui', 'practice'])})\.[\w.]*{{")


def keys_in_the_source():
    found = set()
    names = [each.name for each in pkgutil.walk_packages(kq_notebooks.__path__, "kq_notebooks.")]
    for module in [import_module(name) for name in names if not name.endswith("__main__")]:
        for statement in _tree(module).body:
            if not isinstance(statement, ast.ClassDef):
                found |= Scope(statement, vars(module)).keys()
        for owner in vars(module).values():
            if inspect.isclass(owner) and owner.__module__ == module.__name__ and not _is_base(owner):
                for method in _methods(owner):
                    found |= Scope(_tree(method), method.__globals__, owner).keys()
    return found


@cache
def _tree(thing):
    return ast.parse(textwrap.dedent(inspect.getsource(thing)))


def _is_ours(function):
    """A class that a decorator has wrapped in a function is none."""
    is_function = inspect.isfunction(function) and not inspect.isclass(inspect.unwrap(function))
    return is_function and "kq_notebooks" in function.__code__.co_filename


def _is_base(owner):
    return any("kq_notebooks" in each.__module__ for each in type.__subclasses__(owner))


def _methods(owner):
    """The inherited ones too, since a subclass can give them another prefix."""
    members = (member for base in owner.__mro__ for member in vars(base).values())
    functions = (inspect.unwrap(getattr(each, "fget", getattr(each, "func", each))) for each in members)
    return filter(_is_ours, functions)


@cache
def _parts(tree):
    """Its nodes, the parameters with their annotations, the assignments, and each loop with its nodes."""
    nodes = list(ast.walk(tree))
    parameters = {node.arg: node.annotation for node in nodes if isinstance(node, ast.arg)}
    assigned = [(node.targets[0], node.value) for node in nodes if isinstance(node, ast.Assign)]
    loops = [
        (loop, set(ast.walk(node)) - set(ast.walk(loop.iter)))
        for node in nodes
        for loop in ([node] if isinstance(node, ast.For) else getattr(node, "generators", []))
    ]
    return nodes, parameters, assigned, loops


class Scope:
    """A function, with the class of its ``self`` and the values that one call gives its parameters."""

    def __init__(self, tree, names, owner=None, given=None, depth=0):
        self.names, self.owner, self.given, self.depth = names, owner, given or {}, depth
        self.nodes, self.parameters, self.assigned, self.loops = _parts(tree)
        self.inner = {node.name: node for node in self.nodes if isinstance(node, ast.FunctionDef)}

    def keys(self):
        found = set()
        for node in self.nodes:
            if isinstance(node, ast.JoinedStr) and _BEGINS_A_KEY.match(ast.unparse(node)):
                found |= set(self.values(node))
            elif isinstance(node, ast.Call) and node.args:
                callee, owner = self._callee(node.func)
                if (prefix := self._prefix(node.func)) is not None:
                    found |= {f"{prefix}.{key}".removeprefix(".") for key in self.values(node.args[0])}
                elif callee is Text:
                    found |= set(map(str, self.values(node.args[0])))
                elif callee and self.depth < _DEEPEST:
                    found |= self._keys_of_call(node, callee, owner)
        return found

    def _prefix(self, node):
        """The prefix of a call to ``Messages``, or to a ``Speaker``'s ``text`` or ``say``; else None."""
        held = self._held(node)
        if isinstance(messages := getattr(held, "__self__", held), Messages):
            return messages.prefix
        callee, owner = self._callee(node)
        if callee is Speaker.say or getattr(held, "__func__", None) is Speaker.text.__func__:
            return getattr(owner or held.__self__, "message_prefix", None)
        return None

    def _callee(self, node):
        match node:
            case ast.Name(name):
                function, owner = self.inner.get(name) or self.names.get(name), None
            case ast.Attribute(ast.Name(holder), name):
                owner = self.owner if holder == "self" else self._held(self.parameters.get(holder))
                function = getattr(owner or self.names.get(holder), name, None)
            case _:
                return None, None
        known = function is Text or isinstance(function, ast.FunctionDef) or _is_ours(function)
        return function if known else None, owner

    def _keys_of_call(self, call, callee, owner):
        """Only calls that pass a text on are followed."""
        inner = isinstance(callee, ast.FunctionDef)
        function = callee if inner else _tree(callee).body[0]
        positional = function.args.posonlyargs + function.args.args
        parameters = [each.arg for each in positional if each.arg != "self"]
        given = {name: self.values(argument) for name, argument in zip(parameters, call.args, strict=False)}
        if not any(isinstance(value, str) and value != ANY for values in given.values() for value in values):
            return set()
        names, owner = (self.names, self.owner) if inner else (inspect.unwrap(callee).__globals__, owner)
        return Scope(function, names, owner, given, self.depth + 1).keys()

    def values(self, node, inside=()):
        """All that an expression can be. A parameter is nothing, until a call gives it a value."""
        match node:
            case ast.Constant(value):
                return [] if value is None else [value]
            case ast.IfExp(_, one, other):
                return self.values(one, inside) + self.values(other, inside)
            case ast.FormattedValue(value):
                return self.values(value, inside)
            case ast.JoinedStr(parts):
                choices = (self.values(part, inside) for part in parts)
                return ["".join(map(str, chosen)) for chosen in product(*choices)]
            case ast.Name(name) if name not in inside and (self._loop(node) or self._sources(node)):
                sources = self._sources(node)
                return [value for source in sources for value in self.values(source, (*inside, name))]
            case ast.Name(name) if name in self.parameters and name != "self":
                return self.given.get(name, [])
            case ast.Name("self") if isinstance(self.owner, EnumType):
                return list(self.owner)
            case ast.Attribute(ast.Name() as holder, name) if self._sources(holder):
                return [getattr(value, name, ANY) for value in self.values(holder, inside)]
            case ast.Attribute() | ast.Name() if type(held := self._held(node)) is str:
                return [held]
        return [ANY]

    def _sources(self, use):
        """The expressions that a local name loops over where it is used, or else that are assigned to it."""
        loop = self._loop(use)
        pairs = [(loop.target, item) for item in self._items(loop.iter)] if loop else self.assigned
        return [source for target, value in pairs for source in _unpacked(target, value, use.id)]

    def _loop(self, use):
        loops = [loop for loop, body in self.loops if use.id in _names(loop.target) and use in body]
        return loops[-1] if loops else None

    def _items(self, node):
        match node:
            case ast.Tuple(items) | ast.List(items):
                return items
            case ast.Call(ast.Attribute(ast.Name() as holder, "items")):
                for table in self._sources(holder):
                    if isinstance(table, ast.Dict):
                        return [ast.Tuple(pair) for pair in zip(table.keys, table.values, strict=True)]
        held = self._held(node)
        return [ast.Constant(item) for item in (held if isinstance(held, Collection) else [ANY])]

    def _held(self, node):
        """The value of an expression that needs only the module and the class; else None."""
        match node:
            case ast.Name(name):
                return self.owner if name in ("self", "cls") else self.names.get(name)
            case ast.Attribute(holder, name):
                return getattr(self._held(holder), name, None)
            case ast.Call(ast.Name("fields"), [kind]) if is_dataclass(self._held(kind)):
                return fields(self._held(kind))
            case ast.Call(ast.Name("reversed"), [items]):
                return self._held(items)
        return None


def _names(target):
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]


def _unpacked(target, value, name):
    """The part of a value that an assignment such as ``a, b = …`` gives to a name."""
    match target, value:
        case ast.Name(), _:
            return [value] if target.id == name else []
        case ast.Tuple(), ast.IfExp(_, one, other):
            return _unpacked(target, one, name) + _unpacked(target, other, name)
        case ast.Tuple(targets), ast.Tuple(parts):
            return [found for pair in zip(targets, parts, strict=False) for found in _unpacked(*pair, name)]
        case ast.Tuple(), _ if name in _names(target):
            return [ast.Constant(ANY)]
    return []
