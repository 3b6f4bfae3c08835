"""What many tests share."""

import json
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FLOORCALL = str(Path(sys.executable).parent / "floorcall")


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def as_expected(result, expect):
    """The part of a result that a case's `expect` speaks of."""
    refused = [{"index": r["index"], "code": r["code"]} for r in result.get("refused", ())]
    return {key: refused if key == "refused" else result.get(key) for key in expect}
