"""A process with one planted cause of slowness, for checkrun trace to find. Usage: job.py CAUSE [ARGUMENT...]"""

import ctypes
import gc
import hashlib
import mmap
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from dataloader import Loader


def tokenize(count: int) -> int:
    total = 0
    for number in range(count):
        total += number * number % 7
    return total


def light_work() -> None:
    tokenize(2_000)
    time.sleep(0.001)


def hot() -> Callable[[], object]:
    def step() -> None:
        tokenize(400_000)
        light_work()

    return step


def garbage() -> Callable[[], object]:
    kept = [[number] for number in range(300_000)]
    gc.collect()

    def step() -> None:
        tokenize(30_000)
        kept.append([])
        gc.collect()

    return step


def decode_image() -> None:
    time.sleep(0.1)


def starved() -> Callable[[], object]:
    batches = iter(Loader(decode_image))
    return lambda: (next(batches), tokenize(50_000))


def crowded() -> Callable[[], object]:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    block = bytes(8 << 20)

    # Hashing releases the GIL, so these compete only for the core.
    def churn() -> None:
        while True:
            hashlib.sha256(block)

    for _ in range(8):
        threading.Thread(target=churn, daemon=True).start()
    return lambda: hashlib.sha256(block)


def all_reduce() -> None:
    one, _other = socket.socketpair()
    one.recv(1)


def write_checkpoint() -> None:
    threading.Event().wait()


def rank(stuck: str, folder: str) -> Callable[[], object]:
    """Simulates a process on a card: it holds a file named like the device, and maps one named like the driver's library."""
    Path(folder, "dev").mkdir(parents=True, exist_ok=True)
    os.open(Path(folder, "dev/nvidia0"), os.O_CREAT | os.O_RDONLY)
    Path(folder, "libcuda.so.1").write_bytes(b"simulated")
    library = mmap.mmap(os.open(Path(folder, "libcuda.so.1"), os.O_RDONLY), 0, prot=mmap.PROT_READ)
    work = write_checkpoint if os.environ["RANK"] == stuck else all_reduce

    def step() -> None:
        with library:
            work()

    return step


def calls(library: str, prefix: str) -> Callable[[], object]:
    runtime = ctypes.CDLL(library)
    return lambda: [runtime[prefix + name]() for name in ("LaunchKernel", "LaunchKernel", "DeviceSynchronize")]


def card() -> Callable[[], object]:
    """Loads the tracer as NVIDIA's driver or AMD's runtime would."""
    if "CUDA_INJECTION64_PATH" in os.environ:
        ctypes.CDLL(os.environ["CUDA_INJECTION64_PATH"]).InitializeInjection()
    else:
        ctypes.CDLL(os.environ["HSA_TOOLS_LIB"]).OnLoad(None, 0, 0, None)
    return light_work


def main() -> None:
    causes: dict[str, Callable[..., Callable[[], object]]] = {
        cause.__name__: cause for cause in (hot, garbage, starved, crowded, rank, calls, card)
    }
    step = causes[sys.argv[1]](*sys.argv[2:])
    print("running", os.getpid(), flush=True)
    # It ends by itself if whoever started it is gone. A line for each step shows that it runs on, and how fast.
    end = time.monotonic() + float(os.environ.get("JOB_SECONDS", "300"))
    while time.monotonic() < end:
        step()
        print(time.time(), flush=True)


if __name__ == "__main__":
    main()
