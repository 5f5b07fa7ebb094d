import torch


class Scorer:
    def __init__(self, device):
        self.device = device
        self.layer = torch.nn.Linear(4, 4)
        self.layer.to(device)
        self.offset = torch.ones(4)
        self.offset.to(device)

    def score(self, batch, extras, views, low, high, count):
        batch["x"].float().to(self.device)
        for extra in extras:
            extra.to(self.device)
        for name, view in views.items():
            print(name)
            view.to(self.device, non_blocking=True)
        for bound in (low, high):
            bound.to(self.device)
        count.to(torch.float32)
        total = self.layer(batch["x"]) + self.offset + sum(extras) + views["left"]
        return total.clamp(low, high) * count.item()


def run(device):
    torch.manual_seed(0)
    low, high, *rest = torch.zeros(4), torch.ones(4), torch.rand(4), torch.rand(4), torch.rand(4)
    return Scorer(device).score({"x": rest[0]}, [rest[1]], {"left": rest[2]}, low, high, torch.tensor(2)).cpu()


torch.testing.assert_close(run("cuda"), run("cpu"))
