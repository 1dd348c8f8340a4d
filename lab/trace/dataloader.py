"""A stand-in with the file and function names of PyTorch's DataLoader. lab/trace-torch uses the real one."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection


def _worker_loop(load: Callable[[], None], batches: Connection, others_end: Connection) -> None:
    others_end.close()
    while True:
        load()
        batches.send(0)


class Loader:
    def __init__(self, load: Callable[[], None]) -> None:
        self.load = load

    def __iter__(self) -> "Loader":
        forks = multiprocessing.get_context("fork")
        self.batches, sending = forks.Pipe(duplex=False)
        forks.Process(target=_worker_loop, args=(self.load, sending, self.batches), daemon=True).start()
        return self

    def __next__(self) -> object:
        return self.batches.recv()
