"""`tui_erm.run` on `threshold`, against the peers in baselines.py."""

import subprocess
import sys
import tracemalloc

import tui_erm
from benchmarks import baselines
from benchmarks.timing import Rows, microseconds_a_trial, seconds

NS, SIZES = (10, 100, 1000, 10**4, 10**5, 10**6), (2, 10, 100, 1000, 10**4, 10**5, 10**6)
OFF_GRID = ((37, 23), (263, 4321), (777, 333), (5555, 55_555), (31_415, 2718), (424_242, 777_777))


def ours(hypotheses: int, n: int) -> float:
    scenario = tui_erm.load("threshold", hypotheses=hypotheses, n=n)
    return microseconds_a_trial(lambda trials: tui_erm.run(scenario, trials=trials))


def speedup(peer: baselines.Peer, hypotheses: int, n: int) -> float:
    pairs = [(baselines.microseconds_per_trial(peer, hypotheses, n), ours(hypotheses, n)) for _ in range(3)]
    return min(theirs for theirs, _ in pairs) / min(mine for _, mine in pairs)


def peak_memory(trials: int) -> int:
    tracemalloc.start()
    tui_erm.run("threshold", trials=trials)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def command_seconds(line: str) -> float:
    command = [sys.executable, "-m", "tui_erm", *line.split()]
    return seconds(lambda: subprocess.run(command, capture_output=True, check=True), 3)


def measure() -> Rows:
    yield "|H| = 61, N = 390: times the vectorised peer", speedup(baselines.vectorised, 61, 390), ">= 5"
    for n, target in ((390, 2), (10**4, 8), (10**6, 800)):
        yield f"|H| = 61, N = {n:,}: times the compiled peer", speedup(baselines.compiled, 61, n), f">= {target}"
    yield "a trial at N = 1e9 over one at N = 1e4", ours(61, 10**9) / ours(61, 10**4), "<= 3"
    yield "peak memory at 1e6 trials over 1e5", peak_memory(10**6) / peak_memory(10**5), "<= 1.1"
    one, two = (seconds(lambda w=w: tui_erm.run("threshold", trials=3 * 10**6, workers=w), 3) for w in (1, 2))
    yield "two workers: times one", one / two, ">= 1.7"
    alone, by_default = (command_seconds(f"run moons --class network {flag}") for flag in ("--workers 1", ""))
    yield "a long command by default: times one worker", alone / by_default, ">= 1.7"
    for n, hypotheses in (*((n, size) for n in NS for size in SIZES), *OFF_GRID):
        mine = ours(hypotheses, n)
        vectorised, compiled = (
            baselines.microseconds_per_trial(peer, hypotheses, n) / mine
            for peer in (baselines.vectorised, baselines.compiled)
        )
        what = f"N = {n:,}, |H| = {hypotheses:,} ({mine:,.2f} µs, {compiled:,.1f}x compiled): times vectorised"
        yield what, vectorised, ">= 2"
