import torch
from torch.utils.data import DataLoader, TensorDataset


def error(model, loader):
    total = 0.0
    for inputs, labels in loader:
        total += torch.nn.functional.mse_loss(model(inputs), labels).item()
    return total


loader = DataLoader(TensorDataset(torch.randn(8, 3), torch.randn(8, 1)), batch_size=4)
layer = torch.nn.Linear(3, 1)
wanted = error(layer, loader)
assert abs(error(layer.to("cuda"), loader) - wanted) < 1e-4
