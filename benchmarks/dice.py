"""Dice beside dyce, dice-calc and d20. Run: python benchmarks/dice.py"""

from peers import python_peer, time_alone

OURS = "from sawbones import dice"
# No statement can reuse an earlier answer: the peers' caches are cleared where they have them.
CLEAR = "import gc, functools; caches = [c for c in gc.get_objects() if isinstance(c, functools._lru_cache_wrapper)]"
COLD = "[cache.cache_clear() for cache in caches]; "
PEERS = {
    "dyce": (
        f"from dyce import H, P; {CLEAR}",
        {"100d6": COLD + "100 @ H(6)", "20d10kh5": COLD + "(20 @ P(10)).at(slice(-5, None))"},
    ),
    "dice-calc": (
        "import logging; logging.disable(); from dice_calc import roll; from dice_calc.roller import _MEMOIZED_ROLLS",
        {"100d6": "_MEMOIZED_ROLLS.clear(); roll(100, 6)", "20d10kh5": "[1, 2, 3, 4, 5] @ roll(20, 10)"},
    ),
}


def show(work: str, ours: float | None, name: str, theirs: float | None) -> None:
    assert ours
    result = f"{theirs * 1e6:>14,.1f} µs {theirs / ours:>10,.1f} times ours" if theirs else "  over a minute"
    print(f"{work:<10}{ours * 1e6:>10,.1f} µs   {name:<10}{result}")


def main() -> None:
    for name, (setup, statements) in PEERS.items():
        with python_peer(name) as timed:
            for work, statement in statements.items():
                show(work, time_alone(OURS, f"dice.distribution({work!r})"), name, timed(setup, statement))
    with python_peer("d20") as timed:
        show("1d20+5", time_alone(OURS, "dice.roll('1d20+5')"), "d20", timed("import d20", "d20.roll('1d20+5')"))


if __name__ == "__main__":
    main()
