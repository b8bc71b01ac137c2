"""The lint for random draws whose order is the compiler's choice."""

import unittest
from pathlib import Path

from guards.argument_order import find_unordered_draws
from guards.tokens import tokenize

PREAMBLE = """
int roll() { return tw::random("dice").range(1, 6); }
int roll_twice() { int first = roll(); return first + roll(); }
void f(tw::Random& given) { auto& rng = tw::random("a");
"""
LINE = PREAMBLE.count("\n") + 1


def bad_lines(statement: str) -> list[int]:
    tokens = tokenize(f"{PREAMBLE}{statement}\n}}")
    return [problem.line for problem in find_unordered_draws({Path("a.cpp"): tokens})]


class ArgumentOrder(unittest.TestCase):
    def test_draws_in_an_unspecified_order_are_refused(self) -> None:
        for statement in (
            'g(tw::random("a").next(), tw::random("a").next());',
            'g(tw::random(name).next(), tw::random("a").next());',
            'g(rng.next(), tw::random("a").next());',
            "auto at = tw::Vec2(rng.next(), 2 * h(rng.next()));",
            "return rng.next() - rng.next();",
            "if (rng.next() < rng.next()) g();",
            "g(given.next(), rng.next());",
            "g(roll(), roll_twice());",
            "g(x ? rng.next() : 0, rng.next());",
            "spawn<Bat>({.x = rng.next()}, {.y = rng.next()});",
            "each([&] { g(rng.next(), rng.next()); });",
        ):
            with self.subTest(statement):
                self.assertEqual(bad_lines(statement), [LINE])

    def test_draws_in_a_fixed_order_are_accepted(self) -> None:
        for statement in (
            "g(tw::Vec2{rng.next(), rng.next()});",
            "spawn<Bat>({.x = rng.next(), .y = rng.next()});",
            'g(tw::random("a").next(), tw::random("b").next());',
            "g(roll(), rng.next());",
            "int a = rng.next(), b = rng.next();",
            "rng.range(0, rng.range(1, 5));",
            "bool both = rng.chance(1) && rng.chance(1);",
            "int a = rng.chance(1) ? rng.next() : -rng.next();",
            "if (rng.chance(1)) g(-1 * rng.next());",
            "for (int i = rng.next(), j = rng.next(); i < j; ++i) a[rng.next()] += rng.next();",
            "g<int>(rng.next()).h<int>(rng.next());",
            "later([&] { rng.next(); }, rng.next());",
            'g("rng.next(), rng.next()"); // g(rng.next(), rng.next())',
            'g(R"(")", 1\'000, rng.next()); /* g(rng.next(), rng.next()) */',
        ):
            with self.subTest(statement):
                self.assertEqual(bad_lines(statement), [])


if __name__ == "__main__":
    unittest.main()
