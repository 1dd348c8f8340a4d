"""A data-parallel PyTorch job on processors with one planted cause. Usage: torchrun torch_job.py starved|stuck"""

import sys
import time

import torch
import torch.distributed as dist


def decode_image(index: int) -> object:
    if sys.argv[1] == "starved":
        time.sleep(0.02)
    return torch.full((64,), float(index))


class Images:
    def __len__(self) -> int:
        return 400

    def __getitem__(self, index: int) -> object:
        return decode_image(index)


def write_checkpoint() -> None:
    time.sleep(600)


def train() -> None:
    dist.init_process_group("gloo")
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(64, 64))
    loader = torch.utils.data.DataLoader(Images(), batch_size=8, num_workers=2)
    for epoch in range(1000):
        for step, batch in enumerate(loader):
            model(batch).sum().backward()
            if (epoch, step) == (0, 3):
                print("running", flush=True)
                if sys.argv[1] == "stuck" and dist.get_rank() == 1:
                    write_checkpoint()


if __name__ == "__main__":
    train()
