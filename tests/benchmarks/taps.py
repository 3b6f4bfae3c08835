"""Counts the taps that each accepted command takes on the tablet, over the generated hands."""

import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.case_player import play_case
from tests.browser.tablet import CHROMIUM, CHROMIUM_ARGS, Tablet, open_table
from tests.serving import Server
from tests.support import accepted_commands, cases


def main():
    by_rules, totals = defaultdict(list), defaultdict(Counter)
    for case in cases("mexican-poker-play"):
        by_rules[json.dumps(case["rules"], sort_keys=True)].append(case)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), "--demo")
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_ARGS)
            tablet = Tablet(browser, server)
            for alike in by_rules.values():
                rules = alike[0]["rules"]
                tablet.enroll(open_table(tablet.floor, None, **rules))
                tablet.sign_in("dealer1")
                for case in alike:
                    commands = 1 + len(accepted_commands(case))  # the extra one is `start_hand`
                    totals[rules.get("structure", "limit")].update(
                        hands=1, commands=commands, taps=play_case(tablet, case)
                    )
        finally:
            server.stop()
    for structure, total in totals.items():
        print(
            f"{structure}: {total['hands']} hands, {total['commands']:,} commands, "
            f"{total['taps']:,} taps; {total['taps'] / total['hands']:.1f} taps a hand, "
            f"{total['taps'] / total['commands']:.3f} a command"
        )
