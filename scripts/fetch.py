"""Prints the folder of each named dependency, after making it if it is not in the cache."""

import sys

from devtool.dependencies import RECIPES
from devtool.shell import Failure, say

try:
    for name in sys.argv[1:]:
        print(RECIPES[name].ensure())
except Failure as failure:
    say(str(failure))
    sys.exit(1)
