import torch
from torch import nn


def causal(x):
    return torch.ones(x.size(1), x.size(1)).tril()


def positions(length, device="cpu"):
    return torch.arange(length, device=device)[:, None]


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(4, 4, batch_first=True)

    def first_state(self, batch):
        return torch.zeros(1, batch, 4), torch.zeros(1, batch, 4)

    def forward(self, x):
        mask, state = causal(x), self.first_state(len(x))
        return self.lstm(mask @ x + positions(x.size(1)), state)[0]


tagger, x = Tagger(), torch.rand(2, 3, 4)
wanted = tagger(x)
torch.testing.assert_close(tagger.to("cuda")(x.to("cuda")).cpu(), wanted, atol=1e-2, rtol=1e-2)
