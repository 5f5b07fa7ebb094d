import argparse

import torch
from torch import nn


def evaluate(args):
    torch.manual_seed(0)
    model = nn.Linear(4, 3).to(args.device)
    x, labels = torch.rand(5, 4).to(args.device), torch.randint(3, (5,)).to(args.device)
    distance = nn.MSELoss()
    criterion = nn.CrossEntropyLoss(weight=torch.tensor([1.0, 2.0, 3.0]))
    loss = criterion(model(x), labels) + distance(model(x), x[:, :3])
    return loss.cpu()


torch.testing.assert_close(evaluate(argparse.Namespace(device="cuda")), evaluate(argparse.Namespace(device="cpu")))
