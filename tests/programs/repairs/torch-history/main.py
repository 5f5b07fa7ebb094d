import numpy as np
import torch

weight = torch.ones(3, device="cuda", requires_grad=True)
losses = []
for step in range(3):
    loss = (weight * step).sum()
    losses.append(loss)
assert np.mean(losses) == 3
