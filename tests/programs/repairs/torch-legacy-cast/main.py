import torch

scores, labels = torch.eye(3).to("cuda"), torch.arange(3.0).to("cuda")
labels = labels.type(torch.LongTensor)
loss = torch.nn.functional.cross_entropy(scores, labels)
assert abs(loss.item() - 0.5514) < 1e-3
