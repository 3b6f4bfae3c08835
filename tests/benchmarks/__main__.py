import argparse
from importlib import import_module

NAMES = [
    "audit",
    "backup",
    "captures",
    "growth",
    "one_touch",
    "phh",
    "players",
    "replay",
    "room",
    "taps",
    "waits",
]

parser = argparse.ArgumentParser(prog="./run bench")
parser.add_argument("name", choices=NAMES)
parser.add_argument("sizes", nargs="*", help="see docs/performance.md")
asked = parser.parse_args()
import_module(f"tests.benchmarks.{asked.name}").main(*asked.sizes)
