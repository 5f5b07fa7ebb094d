import csv
import sys

import torch
from torch.utils.data import DataLoader, Dataset


class MixDataset(Dataset):
    def __init__(self, filename):
        with open(filename, newline="") as f:
            rows = list(csv.reader(f))[1:]
        table = torch.tensor([[float(v) for v in row] for row in rows])
        self.table = (table - table.mean(0)) / table.std(0)

    def __len__(self):
        return len(self.table)

    def __getitem__(self, idx):
        return {"mix": self.table[idx, :-1], "strength": self.table[idx, -1:]}


def fit(dataset, device, epochs=15):
    torch.manual_seed(7)
    model = torch.nn.Sequential(torch.nn.Linear(4, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
    model.to(device)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
    criterion = torch.nn.MSELoss()
    history = []
    for epoch in range(epochs):
        running_loss = 0.0
        for batch in DataLoader(dataset, batch_size=12):
            inputs, targets = batch["mix"], batch["strength"]
            inputs.to(device)
            targets.to(device)
            optimizer.zero_grad()
            loss = criterion(model(inputs), targets)
            loss.backward()
            optimizer.step()
            running_loss += loss.item() * len(inputs)
        history.append(running_loss / len(dataset))
    return history


if __name__ == "__main__":
    mixes = MixDataset("data/mixes.csv")
    gpu_losses = fit(mixes, torch.device("cuda:0"))
    cpu_losses = fit(mixes, torch.device("cpu"))
    print("final loss: gpu %.5f, cpu %.5f" % (gpu_losses[-1], cpu_losses[-1]))
    same = all(abs(g - c) < 1e-3 for g, c in zip(gpu_losses, cpu_losses))
    sys.exit(0 if same else 1)
