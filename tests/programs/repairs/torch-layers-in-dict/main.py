import copy
import sys

import torch

from networks import ChurnNet

COLUMNS = {"plan": 4, "region": 12, "handset": 30}


def fake_customers(n):
    categorical = {col: torch.randint(size, (n,)) for col, size in COLUMNS.items()}
    return categorical, torch.randn(n, 5)


@torch.no_grad()
def churn_probability(net, categorical, numeric, device):
    net = net.to(device).eval()
    categorical = {col: ids.to(device) for col, ids in categorical.items()}
    return net(categorical, numeric.to(device)).sigmoid().cpu()


def main():
    torch.manual_seed(21)
    net = ChurnNet(COLUMNS, n_numeric=5)
    baseline = copy.deepcopy(net)
    categorical, numeric = fake_customers(512)

    p = churn_probability(net, categorical, numeric, "cuda")
    print(f"{int((p > 0.5).sum())} of {len(p)} customers at risk")

    expected = churn_probability(baseline, categorical, numeric, "cpu")
    if not torch.allclose(p, expected, atol=1e-4):
        sys.exit("GPU scores do not match the CPU scores")


if __name__ == "__main__":
    main()
