import argparse
from importlib import import_module

parser = argparse.ArgumentParser(prog="./run bench")
parser.add_argument("name", choices=["audit", "captures", "replay", "taps", "waits"])
import_module(f"tests.benchmarks.{parser.parse_args().name}").main()
