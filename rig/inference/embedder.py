"""The encoder's process: it loads one policy's picture encoder and answers `rig probe`."""

import os
import sys
from typing import IO

from rig.errors import explain
from rig.policies.checkpoint import Checkpoint
from rig.policies.embedding import Arrays, Failure, Load, Loaded, Progress, receive, send
from rig.policies.protocol import pack


def _serve(orders: IO[bytes], replies: IO[bytes]) -> None:
    from rig.inference.openvino_engine.encoders import cut_encoder  # refuses without OpenVINO
    from rig.inference.openvino_engine.sources import graphs_for

    if not isinstance(order := receive(orders), Load):
        return
    checkpoint = Checkpoint.find(order.named)
    checkpoint.refuse_unusable()
    graphs = graphs_for(order.named, checkpoint, lambda text: send(replies, Progress(text)))
    floats = graphs.floats_for(order.named.card.precision)
    encoder = cut_encoder(graphs, floats)
    send(replies, Loaded(f"{graphs.weights_hash} {floats}"))
    while isinstance(order := receive(orders), Arrays):
        features = encoder({name: each.unpack() for name, each in order.by_input.items()})
        send(replies, Arrays({name: pack(each) for name, each in features.items()}))


def _child() -> None:
    with open(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # what the libraries print is no message
        try:
            _serve(sys.stdin.buffer, replies)
        except Exception as error:
            refusal = explain(error)
            send(replies, Failure(refusal.finding, refusal.remedy))


if __name__ == "__main__":
    _child()
