import cupy as cp
import numpy as np

field, peaks = cp.arange(4.0), []
for step in range(3):
    peaks.append((field * step).max())
history = np.array(peaks)
chosen = history[cp.flatnonzero(field[:3])]
assert chosen.tolist() == [3, 6]
