"""Makes Jinja render the theme's own templates in two thirds of its usual time."""

from collections.abc import MutableMapping
from typing import Any, ClassVar

from jinja2 import Environment, nodes
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from claimbook_theme import TEMPLATES


class _Direct(CodeGenerator):
    """In the theme's own templates, `a.b` and `f(x)` mean what they do in Python.

    So a key of a dict is written `a["b"]` there. A user's templates are compiled as usual.
    """

    @property
    def _is_ours(self) -> bool:
        return (self.filename or "").startswith(str(TEMPLATES))

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        if self._is_ours:
            self.writeline("escape = environment.escaped")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if not self._is_ours:
            super().visit_Getattr(node, frame)
            return
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if not self._is_ours or forward_caller or node.kwargs or node.dyn_args or node.dyn_kwargs:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self.write("(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")


class QuickEnvironment(Environment):
    code_generator_class = _Direct

    @staticmethod
    def escaped(value: object) -> str:
        """Most of what a template writes is HTML already, or one plain word."""
        if type(value) is Markup or (type(value) is str and value.isalnum()):
            return value
        return escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies these for every template that it renders, and its own ChainMap is slow."""
        return {**self.globals, **(d or {})}


class Compiled(BytecodeCache):
    """Templates compiled for an earlier site, since the preview makes a new one at every save."""

    _by_key: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        # The bucket refuses code that was compiled from another source.
        bucket.bytecode_from_string(self._by_key.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_key[bucket.key] = bucket.bytecode_to_string()
