"""Finds two draws from one random stream in an order that C++ leaves to the compiler.

This reads tokens and not types, which costs milliseconds. It knows a draw as a method called on
`random(...)` or on a variable that holds a stream, or as a call of a function that draws.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from guards.code import Problem
from guards.tokens import Token

CLOSING = {"(": ")", "[": "]", "{": "}"}
CONTROL = {"if", "for", "while", "switch", "catch", "constexpr"}
ORDERED = {";", "&&", "||", "?", ":", "<<", "=", "else", "return", "co_return", "co_yield"}
ORDERED |= {f"{operator}=" for operator in ("+", "-", "*", "/", "%", "&", "|", "^", "<<")}
UNORDERED = {"+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "<=", ">=", "==", "!="}
# A stream whose name is not a literal, which may be any other.
ANY_STREAM = "?"
MAX_DEPTH = 200


class Node(NamedTuple):
    """A token, or an opening bracket with all that it encloses."""

    token: Token
    inside: list["Node"]

    @property
    def text(self) -> str:
        return self.token.text


def nest(tokens: list[Token]) -> list[Node]:
    top: list[Node] = []
    open_brackets: list[Node] = []
    for token in tokens:
        if open_brackets and token.text == CLOSING[open_brackets[-1].text]:
            open_brackets.pop()
            continue
        node = Node(token, [])
        (open_brackets[-1].inside if open_brackets else top).append(node)
        if token.text in CLOSING and len(open_brackets) < MAX_DEPTH:
            open_brackets.append(node)
    return top


def levels(nodes: list[Node]) -> Iterator[list[Node]]:
    yield nodes
    for node in nodes:
        if node.inside:
            yield from levels(node.inside)


def text_at(nodes: list[Node], index: int) -> str:
    return nodes[index].text if 0 <= index < len(nodes) else ""


def stream_named_by(arguments: Node) -> str:
    name = text_at(arguments.inside, 0)
    return name if len(arguments.inside) == 1 and name.startswith('"') else ANY_STREAM


def stream_variables(nodes: list[Node]) -> dict[str, set[str]]:
    """The streams that each variable may hold, from `x = tw::random(...)` and `Random& x`."""
    variables: dict[str, set[str]] = {}
    for level in levels(nodes):
        for index, node in enumerate(level):
            if node.text == "random" and text_at(level, index + 1) == "(":
                equals = index - (3 if text_at(level, index - 1) == "::" else 1)
                if text_at(level, equals) == "=" and text_at(level, index + 2) == ";":
                    stream = stream_named_by(level[index + 1])
                    variables.setdefault(text_at(level, equals - 1), set()).add(stream)
            elif node.text == "Random":
                name = index + (2 if text_at(level, index + 1) in ("&", "*") else 1)
                if text_at(level, name + 1) != "=":
                    variables.setdefault(text_at(level, name), set()).add(ANY_STREAM)
    return variables


def function_bodies(nodes: list[Node]) -> Iterator[tuple[str, Node]]:
    for level in levels(nodes):
        for index, node in enumerate(level):
            body = index + 2
            while text_at(level, body) in ("const", "noexcept", "override"):
                body += 1
            if text_at(level, index + 1) == "(" and text_at(level, body) == "{":
                # A constructor shares its name with a type, and a Task draws when it is resumed.
                is_plain = node.text[0].islower() and text_at(level, index - 1) != "Task"
                if is_plain and node.text not in CONTROL:
                    yield node.text, level[body]


def split(nodes: list[Node], is_cut: list[bool]) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node, cut in zip(nodes, is_cut, strict=True):
        parts[-1].append(node)
        if cut:
            parts.append([])
    return parts


class FileChecker:
    def __init__(self, tokens: list[Token], functions: dict[str, set[str]]) -> None:
        self.nodes = nest(tokens)
        self.variables = stream_variables(self.nodes)
        self.functions = functions
        self.bad_lines: set[int] = set()

    def draws_at(self, nodes: list[Node], index: int) -> set[str]:
        name, following = nodes[index].text, text_at(nodes, index + 1)
        if name == "random" and following == "(":
            is_used = text_at(nodes, index + 2) == "."
            return {stream_named_by(nodes[index + 1])} if is_used else set()
        if name in self.variables and following in (".", "->"):
            return self.variables[name]
        return self.functions.get(name, set()) if following == "(" else set()

    def learn_functions(self) -> bool:
        """Notes the streams that each function draws from. True if that told anything new."""
        learnt = False
        for name, body in function_bodies(self.nodes):
            for level in levels(body.inside):
                for index in range(len(level)):
                    if new := self.draws_at(level, index) - self.functions.get(name, set()):
                        self.functions.setdefault(name, set()).update(new)
                        learnt = True
        return learnt

    def in_any_order(self, parts: list[tuple[list[Node], set[str]]]) -> set[str]:
        seen: set[str] = set()
        for nodes, streams in parts:
            if seen and streams and (seen & streams or ANY_STREAM in seen | streams):
                self.bad_lines.add(nodes[0].token.line)
            seen |= streams
        return seen

    def check_operand(self, nodes: list[Node]) -> set[str]:
        """The links of a chain such as `a(x).b(y)` run from left to right."""
        streams: set[str] = set()
        for index, node in enumerate(nodes):
            streams |= self.draws_at(nodes, index)
            has_statements = any(inner.text == ";" for inner in node.inside)
            if node.text == "(" and not has_statements:
                arguments = split(node.inside, [inner.text == "," for inner in node.inside])
                streams |= self.in_any_order([(a, self.check_sequence(a)) for a in arguments])
            elif node.inside:
                inner_streams = self.check_sequence(node.inside)
                streams |= set() if has_statements else inner_streams
        return streams

    def check_sequence(self, nodes: list[Node]) -> set[str]:
        """Statements, or the items of a braced list, which run in the order written."""
        cuts = [
            node.text in ORDERED or node.text == "," or text_at(nodes, index - 1) in CONTROL
            for index, node in enumerate(nodes)
        ]
        streams: set[str] = set()
        for expression in split(nodes, cuts):
            operands = split(expression, [is_operator(node.token) for node in expression])
            streams |= self.in_any_order([(o, self.check_operand(o)) for o in operands])
        return streams


def is_operator(token: Token) -> bool:
    is_template_bracket = token.text in ("<", ">") and not token.after_space
    return token.text in UNORDERED and not is_template_bracket


def find_unordered_draws(files: dict[Path, list[Token]]) -> list[Problem]:
    functions: dict[str, set[str]] = {}
    checkers = {file: FileChecker(tokens, functions) for file, tokens in files.items()}
    while sum(checker.learn_functions() for checker in checkers.values()):
        pass
    message = (
        "two random draws in one expression, which compilers evaluate in different orders. "
        "Draw into named variables first, or use braces: tw::Vec2{a, b} runs from left to right"
    )
    problems = []
    for file, checker in checkers.items():
        checker.check_sequence(checker.nodes)
        problems += [Problem(file, line, "gameplay-order", message) for line in checker.bad_lines]
    return sorted(problems)
