import pytest

from tests.faults.network import MISHAPS
from tests.faults.simulation import simulate, victims
from tests.production import Production, skip_if_missing

pytestmark = pytest.mark.slow


def test_nothing_is_lost_while_everything_is_killed(tmp_path):
    skip_if_missing()
    with Production() as room:
        counts, wrong = simulate(room, tmp_path / "ledger.jsonl", seconds=45, seed=1)
    print(counts)
    assert wrong == []
    # A run in which nothing went wrong, or nothing was played, would prove nothing.
    happened = {name for name, count in counts.items() if count}
    assert happened >= {f"killed {name}" for name in victims(room)}
    assert happened >= {f"mishap {name}" for name in MISHAPS if name}
    assert happened >= {"unanswered", "answered 409 already_claimed", "recorded rulings"}
    assert happened >= {"hands ended by push", "hands ended by next_hand"}
    assert happened >= {"hands ended by play"}  # of Knights Templar
    assert happened & {"hands ended by capture", "hands ended by trail"}  # of Cassino
