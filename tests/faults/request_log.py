"""Log what the clients sent and received, in order, as JSON Lines."""

import json
from collections import Counter
from threading import Lock


class RequestLog:
    def __init__(self, path):
        self.path, self.counts, self._lock = path, Counter(), Lock()
        path.write_text("")

    def write(self, event, **facts):
        with self._lock, self.path.open("a") as file:
            print(json.dumps({"event": event, **facts}), file=file)
            about = (facts.get(name) for name in ("what", "status", "code"))
            self.counts[" ".join(map(str, filter(None, (event, *about))))] += 1
