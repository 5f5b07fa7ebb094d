import torch

table = torch.rand(10, 2)
ids = torch.tensor([1, 7]).to("cuda")
rows = table[ids]
assert torch.equal(rows.cpu(), table[[1, 7]])
