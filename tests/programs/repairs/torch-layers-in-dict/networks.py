import torch
from torch import nn


class ChurnNet(nn.Module):
    """Entity embeddings for the categorical columns followed by an MLP."""

    def __init__(self, cardinalities, n_numeric, emb_dim=6, hidden=32):
        super().__init__()
        self.embeddings = {col: nn.Embedding(size, emb_dim) for col, size in cardinalities.items()}
        self.mlp = nn.Sequential(
            nn.Linear(emb_dim * len(cardinalities) + n_numeric, hidden),
            nn.ReLU(),
            nn.Dropout(0.1),
            nn.Linear(hidden, 1),
        )

    def forward(self, categorical, numeric):
        parts = [emb(categorical[col]) for col, emb in self.embeddings.items()]
        return self.mlp(torch.cat(parts + [numeric], dim=1)).squeeze(1)
