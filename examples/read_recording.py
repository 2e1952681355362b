"""Prints each episode of a recording: python read_recording.py FOLDER"""

import sys

import rig

dataset = rig.Dataset(sys.argv[1])
for episode in dataset.episodes:
    motion, notes = dataset.motion(episode), dataset.notes(episode)
    (picture,) = dataset.pictures(episode, next(iter(dataset.cameras)), [0])
    lag = abs(motion.action - motion.state).mean()
    print(episode.index, notes.policy, notes.outcome, f"mean lag {lag:.1f}°", picture.shape)
