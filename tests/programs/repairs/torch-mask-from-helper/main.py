import math
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
N_PITCHES, D_MODEL, N_STYLES = 128, 48, 5


def padding_mask(lengths, max_len):
    mask = torch.zeros(len(lengths), max_len, dtype=torch.bool)
    for row, n in enumerate(lengths):
        mask[row, n:] = True
    return mask


class MelodyClassifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.pitch = nn.Embedding(N_PITCHES, D_MODEL, padding_idx=0)
        self.qkv = nn.Linear(D_MODEL, 3 * D_MODEL)
        self.head = nn.Linear(D_MODEL, N_STYLES)

    def forward(self, notes, lengths):
        q, k, v = self.qkv(self.pitch(notes)).chunk(3, dim=-1)
        pad = padding_mask(lengths, notes.size(1))
        scores = q @ k.transpose(1, 2) / math.sqrt(D_MODEL)
        scores = scores.masked_fill(pad[:, None, :], float('-inf'))
        h = F.softmax(scores, dim=-1) @ v
        keep = (~pad).unsqueeze(-1).float()
        return self.head((h * keep).sum(1) / keep.sum(1))


lengths = [31, 12, 24, 7, 18, 29]
tunes = [torch.randint(48, 84, (n,)) for n in lengths]
notes = nn.utils.rnn.pad_sequence(tunes, batch_first=True)

model = MelodyClassifier().eval()
with torch.no_grad():
    one_by_one = torch.cat([model(t[None], [len(t)]) for t in tunes])
    model.cuda()
    logits = model(notes.cuda(), lengths)

print('styles:', logits.argmax(1).tolist())
torch.testing.assert_close(logits.cpu(), one_by_one, atol=1e-4, rtol=1e-4)
print('batched GPU result matches')
