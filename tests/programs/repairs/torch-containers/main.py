from collections import OrderedDict

import torch
from torch import nn


def block(width):
    return nn.Sequential(nn.Linear(width, width), nn.Tanh())


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.ends = {"first": nn.Linear(4, 4), "last": nn.Linear(4, 4)}
        self.gates = dict(reset=nn.Linear(4, 4), keep=block(4))
        self.ordered = OrderedDict([("norm", nn.LayerNorm(4))])
        self.heads = {}
        for task in ("age", "height"):
            self.heads[task] = nn.Linear(4, 4)
        self.by_size = {size: nn.Linear(4, 4) for size in (3, 5)}
        self.grid = [[nn.Linear(4, 4) for _ in range(2)] for _ in range(2)]
        self.stages = []
        for _ in range(2):
            stage = {"body": block(4)}
            self.stages.append(stage)
        self.scales = [nn.Parameter(torch.rand(4)) for _ in range(2)]
        self.shifts = {"late": nn.Parameter(torch.rand(4)), "early": nn.Parameter(torch.rand(4))}
        self.widths = [4, 4]
        self.activations = {"relu": torch.relu}

    def forward(self, x):
        x = self.gates["keep"](self.gates["reset"](self.ends["first"](x)))
        x = self.ordered["norm"](self.by_size[3](x) + self.by_size[2 + 3](x))
        for row, stage, scale, shift in zip(self.grid, self.stages, self.scales, self.shifts.values()):
            x = stage["body"](row[1](row[0](x))) * scale + shift
        return sum(head(self.activations["relu"](self.ends["last"](x))) for head in self.heads.values())


network, x = Network(), torch.rand(3, 4)
wanted = network(x)
torch.testing.assert_close(network.to("cuda")(x.to("cuda")).cpu(), wanted, atol=1e-4, rtol=1e-4)
