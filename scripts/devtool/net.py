"""./dev net: the long checks of multiplayer, whose short forms are in CI."""

import argparse
import json
import socket
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from devtool.build import build, jobs
from devtool.cross import COOKING_PRESET, TOOLCHAINS, Toolchain, output_of, wine_running
from devtool.paths import ROOT, build_folder
from devtool.shell import Failure, say, stage

GAMES = ("arena", "skirmish", "platformer", "cavern")
BAD_LINK = "rtt=150,jitter=30,loss=10,duplicate=5,reorder=5"
# Replays are left here, for `tickwork diff` after a failure.
OUTPUT_FOLDER = Path("build/net")
# A busy machine may leave a program without a core for a long while.
TIMEOUT_SECONDS = 120
LINUX, WINDOWS = (
    next(each for each in TOOLCHAINS if each.preset == preset) for preset in ("dev", "windows")
)


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def answer_of(toolchain: Toolchain, game: str, flags: list[str], seconds: float) -> dict[str, Any]:
    content = (build_folder(COOKING_PRESET) / f"bin/{game}.content").relative_to(ROOT)
    common = [f"--project=samples/{game}", f"--content={content}", "--headless", "--json"]
    answer: dict[str, Any] = json.loads(
        output_of(toolchain, f"{game}_headless", common + flags, seconds)
    )
    return answer


def play_match(game: str, ticks: int, peers: Sequence[Toolchain]) -> None:
    """The first peer hosts. They play in real time, as the link's delays are real."""
    address = f"127.0.0.1:{free_port()}"
    seconds = 3 * TIMEOUT_SECONDS + ticks / 5
    replays = [OUTPUT_FOLDER / f"{game}-{index + 1}.twreplay" for index in range(len(peers))]

    def take_part(index: int) -> dict[str, Any]:
        role = [f"--host={address}", f"--players={len(peers)}", "--seed=1"]
        flags = [
            *(role if index == 0 else [f"--join={address}"]),
            *("--input=random", f"--ticks={ticks}", f"--record={replays[index]}"),
            *(f"--net-sim={BAD_LINK}", f"--net-timeout={TIMEOUT_SECONDS}", "--password=loopback"),
        ]
        return answer_of(peers[index], game, flags, seconds)

    with ThreadPoolExecutor(len(peers)) as pool:
        answers = list(pool.map(take_part, range(len(peers))))
    # Peers that agree have written the same bytes, so one replay stands for them all.
    distinct = {(ROOT / replay).read_bytes(): replay for replay in replays}.values()
    offline = [answer_of(LINUX, game, [f"--replay={replay}"], seconds) for replay in distinct]
    endings = {(answer["ticks"], answer["hash"]) for answer in answers + offline}
    if endings != {(ticks, answers[0]["hash"])}:
        raise Failure(f"{game} ended in several ways, {endings}: see {OUTPUT_FOLDER}")
    if any(answer["network"]["players"] != len(peers) for answer in answers):
        raise Failure(f"{game} ended without all its players: {answers[0]['diagnostics']}")
    say(f"{game}: {len(peers)} programs and the replay end tick {ticks} on {answers[0]['hash']}")
    for peer, answer in zip(peers, answers, strict=True):
        seen = answer["network"]
        say(
            f"  {peer.title:<32} round trip {seen['rtt_ms']} ms, {seen['rollbacks']} rollbacks, "
            f"{seen['waiting_frames']} of {seen['frames']} frames waited"
        )


def peers_of(game: str) -> list[Toolchain]:
    """One for each seat."""
    seats = json.loads((ROOT / "samples" / game / "project.json").read_text())["max_players"]
    return [*[LINUX] * (seats - 1), WINDOWS]


def play_matches(games: Sequence[str], ticks: int) -> None:
    """All at once. The players must be built, and Wine running."""
    (ROOT / OUTPUT_FOLDER).mkdir(exist_ok=True)
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(lambda game: play_match(game, ticks, peers_of(game)), games))


def simulate_matches(count: int, first_seed: int) -> None:
    program = build("dev", ["net_matches"]) / "bin/net_matches"
    share = -(-count // jobs())
    runs = [
        subprocess.Popen([program, str(min(share, count - done)), str(first_seed + done)])
        for done in range(0, count, share)
    ]
    statuses = [run.wait() for run in runs]
    if any(statuses):
        raise Failure("a match failed. Repeat it with: ./dev net matches --count 1 --seed SEED")
    say(f"all {count} matches ended in agreement")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev net", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser("play", help="four programs on loopback, one under Wine")
    play.add_argument("games", nargs="*", default=GAMES, metavar="SAMPLE")
    play.add_argument("--ticks", type=int, default=10_000)
    play.add_argument("--quick", action="store_const", const=300, dest="ticks", help="300 ticks")
    matches = commands.add_parser("matches", help="seeded matches on a simulated network")
    matches.add_argument("--count", type=int, default=1000)
    matches.add_argument("--seed", type=int, default=1, help="that of the first match")
    options = parser.parse_args(arguments)
    if options.command == "matches":
        simulate_matches(max(options.count, 1), options.seed)
        return 0
    build(COOKING_PRESET, [f"{game}_content" for game in options.games])
    for toolchain in (LINUX, WINDOWS):
        build(toolchain.preset, [f"{game}_headless" for game in options.games])
    with stage("playing over loopback"), wine_running():
        play_matches(options.games, options.ticks)
    return 0
