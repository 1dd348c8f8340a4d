"""A small data-parallel job on processors, profiled by Kineto. Usage: torchrun gloo_job.py FOLDER FAULT RANK"""

import sys
import time

import torch
import torch.distributed as dist
from torch.profiler import (
    ProfilerActivity,
    profile,
    schedule,
    tensorboard_trace_handler,
)

STEPS = 8
WARM_UP = 3


def train(folder: str, fault: str, culprit: int) -> None:
    torch.set_num_threads(1)
    dist.init_process_group("gloo")
    layers = torch.nn.Sequential(*[torch.nn.Linear(512, 512) for _ in range(4)])
    model = torch.nn.parallel.DistributedDataParallel(layers)
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-6)
    guilty = dist.get_rank() == culprit
    batch = torch.randn(3072 if guilty and fault == "compute" else 2048, 512)
    with profile(
        activities=[ProfilerActivity.CPU],
        schedule=schedule(wait=0, warmup=WARM_UP, active=STEPS, repeat=1),
        on_trace_ready=tensorboard_trace_handler(folder, use_gzip=dist.get_rank() == 1),
    ) as profiler:
        for _ in range(WARM_UP + STEPS):
            if guilty and fault == "host":
                time.sleep(0.05)
            model(batch).sum().backward()
            optimizer.step()
            optimizer.zero_grad()
            profiler.step()
    dist.destroy_process_group()


if __name__ == "__main__":
    train(sys.argv[1], sys.argv[2], int(sys.argv[3]))
