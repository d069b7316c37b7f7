"""Prints Augraphy's CPU milliseconds a page, as JSON, for effects like those of each of Pageloom's capture paths.

Usage: python run-augraphy.py <image>...
"""

import json
import random
import sys
import time

import augraphy as a
import cv2
import numpy as np

cv2.setNumThreads(1)


def effects_of_each_path():
    skew = a.Geometric(rotate_range=(-2, 2), randomize=0)
    return {
        "print": [a.InkBleed(), a.LowInkRandomLines(), a.BleedThrough(), a.ColorPaper(), a.NoiseTexturize(),
                  a.BrightnessTexturize(), a.DirtyRollers(), skew, a.Jpeg()],
        "scan": [a.BleedThrough(), a.ColorPaper(), a.BrightnessTexturize(), skew, a.LightingGradient(),
                 a.SubtleNoise(), a.Jpeg()],
        "transmission": [a.Geometric(scale=(0.5, 0.8), randomize=0), a.Jpeg(), a.Faxify()],
        "photo": [a.BrightnessTexturize(), a.Folding(), skew, a.LightingGradient(), a.ShadowCast(),
                  a.SubtleNoise(), a.Jpeg()],
        "screen": [skew, a.Moire(), a.LightingGradient(), a.SubtleNoise(), a.Jpeg()],
    }


def wear(image, effects):
    for effect in effects:
        image = effect(image, force=True)
    return image


random.seed(1)
np.random.seed(1)
pages = [cv2.imread(path) for path in sys.argv[1:]]
milliseconds = {}
for name, effects in effects_of_each_path().items():
    wear(pages[0], effects)  # Numba compiles on first use.
    started = time.process_time()
    for page in pages:
        wear(page, effects)
    milliseconds[name] = 1000 * (time.process_time() - started) / len(pages)
print(json.dumps(milliseconds))
