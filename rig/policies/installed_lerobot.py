"""What the installed LeRobot can load, read from its source, since importing it imports torch."""

import ast
import importlib.metadata
import importlib.util
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, slots=True)
class InstalledLeRobot:
    package: Path
    types: frozenset[str]  # of policies
    steps: frozenset[str]  # of processors; whole only for the families in rig's table

    def config_fields(self, family: str) -> set[str]:
        """The keys that the config.json of one of the families in rig's table may have."""
        own = self.package / f"policies/{family}/configuration_{family}.py"
        return {"type"} | _fields(self.package / "configs/policies.py") | _fields(own)


@cache
def installed_lerobot() -> InstalledLeRobot | None:
    """None if LeRobot is not installed."""
    spec = importlib.util.find_spec("lerobot")
    if spec is None or spec.origin is None:
        return None
    package = Path(spec.origin).parent
    configs = [*package.glob("policies/*/configuration_*.py")]
    if not configs:  # it is installed without its source
        return None
    steps = [*package.glob("processor/*.py"), *package.glob("policies/*/*process*.py")]
    return InstalledLeRobot(
        package,
        _registered(configs, "PreTrainedConfig.register_subclass"),
        _registered(steps, "ProcessorStepRegistry.register"),
    )


def has_plugins() -> bool:
    """Whether any package is installed that could add a policy or a step to LeRobot."""
    names = (each.metadata.get("Name", "") for each in importlib.metadata.distributions())
    return any(re.match("lerobot[_-]policy[_-]", name) for name in names)


def _registered(paths: list[Path], decorator: str) -> frozenset[str]:
    call = re.compile(rf'{re.escape(decorator)}\(\s*(?:name=)?"([^"]+)"')
    return frozenset(name for path in paths for name in call.findall(path.read_text("utf-8")))


def _fields(path: Path) -> set[str]:
    """The annotated attributes of the class in a file that configures a policy."""
    return {
        line.target.id
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
        and "PreTrainedConfig" in (node.name, *map(ast.unparse, node.bases))
        for line in node.body
        if isinstance(line, ast.AnnAssign) and isinstance(line.target, ast.Name)
    }
