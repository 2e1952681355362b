"""On PYTHONPATH, it has a policy process log the seconds of each answer to $ENGINE_LOG."""

import os
import sys
import time
from typing import Any

if "rig.inference.server" in sys.orig_argv:
    from rig.inference import engines

    _load_model = engines.load_model

    def _load_timed(*arguments: Any) -> Any:
        model: Any = _load_model(*arguments)
        predict = model.predict

        def timed(query: Any) -> Any:
            began_s, answer = time.perf_counter(), predict(query)
            with open(os.environ["ENGINE_LOG"], "a") as log:
                print(time.perf_counter() - began_s, file=log)
            return answer

        model.predict = timed
        return model

    engines.load_model = _load_timed  # type: ignore[assignment]
