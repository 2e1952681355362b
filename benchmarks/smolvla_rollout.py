"""The full-size SmolVLA, recording, in rig and in lerobot-rollout: seen on the wire."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from benchmarks import rollout
from benchmarks.full_size import full_size, optimized_card
from benchmarks.materials import parse_arguments
from rig.inference.engines import load_model
from rig.policies.card import NamedCard, write_card


def rig(named: NamedCard, task: str, seconds: float) -> rollout.Command:
    def command(folder: Path, port: str) -> list[str]:
        write_card(folder / "policies/act_bc.toml", named.card)
        # So briefly trained a policy jitters, which at full speed ends its run as a fault.
        bench = folder / "bench.toml"
        bench.write_text(f'safety = "gentle"\n{bench.read_text()}')
        return [*rollout.rig(seconds, False)(folder, port), "--task", task]

    return command


def main() -> None:
    materials, arguments = parse_arguments(__doc__, seconds=20.0)
    materials = replace(materials, checkpoint=full_size("smolvla", materials))
    seconds, task = arguments.seconds, materials.dataset.episodes[-1].task
    fast = optimized_card("smolvla", materials)
    fast = fast.overridden([f"optimized={fast.path(fast.card.optimized or '')}"])
    plain = structs.replace(fast, card=structs.replace(fast.card, optimized=None))
    load_model(plain)  # so that the export is cached
    results = {
        name: rollout.measure(materials, rig(named, task, seconds), seconds, False)
        for name, named in {"rig": plain, "rig, optimized": fast}.items()
    }
    # With inference on a thread, LeRobot ends as soon as this policy leaves it without actions.
    streaming = [flag for flag in rollout.TUNED if flag.startswith("--dataset")]
    results["LeRobot"] = rollout.measure_peer(materials, streaming, seconds, False)
    rollout.print_results(results)


if __name__ == "__main__":
    main()
