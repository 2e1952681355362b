"""`rig world match`: fits a world to a recording of a bench, and says what errors remain."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from msgspec import structs, to_builtins

from rig.bench.config import BenchConfig, load_bench_config
from rig.errors import Refused
from rig.files import named_files, parse_numbers, refuse_odd_name, refuse_unknown
from rig.frames import Image
from rig.joints import ModelName
from rig.kinematics.model import MODELS
from rig.matching.draft import Draft
from rig.matching.footage import Footage
from rig.matching.looks import Looks, Painter
from rig.matching.placing import PointErrors, place_cameras
from rig.matching.points import ARM, KINDS, Points, points_path, read_points
from rig.matching.servo_fit import ServoFit, fit_servos
from rig.matching.sheet import difference, draw_sheet, picture_pairs
from rig.matching.skeleton import Skeleton
from rig.matching.start_pose import match_start
from rig.matching.views import View, pair_cameras, write_size
from rig.options import check_choice
from rig.pictures import cover, decode_picture, write_picture
from rig.progress import Progress
from rig.recordings.reader import Dataset
from rig.sim import poses
from rig.sim.world_file import DEFAULT_WORLD, MAX_FILE_BYTES, WorldFile, load_world
from rig.unit_names import UNIT_NAMES, UnitName

SHEET_FILE = "match.png"
UNFITTED = "The objects' shapes, weights, friction and starting places, and the goal, from {}."
WORSE_LEVELS = 1.0  # by which a match must be worse than its start to deserve a remark
SAME_SHAPE = 0.02  # between a photo's width over its height and its camera's


@dataclass(frozen=True, kw_only=True)
class MatchOptions:
    recording: str
    world: str | None = None  # to start from; by default the bench's, or else `cube`
    name: str = "matched"
    points: Path | None = None  # by default those clicked in `rig web`
    photos: Mapping[str, Path] = field(default_factory=dict)  # of the empty bench, by camera
    cameras: Mapping[str, str] = field(default_factory=dict)  # the recording's, by the world's
    episodes: str | None = None
    dataset_units: UnitName | None = None
    model: ModelName | None = None
    force: bool = False
    bench: Path = Path()

    def __post_init__(self) -> None:
        refuse_odd_name(self.name)
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        check_choice("--model", self.model, get_args(ModelName.__value__))


@dataclass(frozen=True, slots=True)
class CameraResult:
    recorded_as: str
    fit: PointErrors | None  # None if it was kept where it was
    # The mean difference between real and simulated pixels, in levels of 255.
    difference: float
    difference_before: float


@dataclass(frozen=True, slots=True)
class MatchResult:
    world: Path
    picture: Path | None  # of real and simulated side by side
    cameras: dict[str, CameraResult]
    zeros_deg: dict[str, float]
    servos: ServoFit | None
    looks: Looks
    kept: list[str]  # what is still as in the world that it started from
    remarks: list[str]


def photo_paths(typed: Sequence[str]) -> dict[str, Path]:
    """The values of a repeated --photo CAMERA=FILE."""
    if odd := [text for text in typed if "=" not in text]:
        raise Refused(f"--photo {odd[0]} has no `=`.", f"Name its camera, as in front={odd[0]}.")
    pairs = (text.split("=", 1) for text in typed)
    return {camera: Path(file).expanduser() for camera, file in pairs}


def match_world(options: MatchOptions) -> MatchResult:
    """Write `worlds/NAME.toml`: a start world, changed in all that the recording shows."""
    config = load_bench_config(options.bench)
    start = config.world if options.world is None else None
    start = start or load_world(options.bench, options.world or DEFAULT_WORLD)
    draft = Draft(start, options.bench / "worlds" / f"{options.name.removesuffix('.toml')}.toml")
    _refuse_overwriting(draft, options)
    with Progress("Reading the recording"):
        footage, points = _open(options)
        remarks = list(footage.remarks)
        _set_arms(draft, footage, config, options.model, remarks)
        _refuse_unknown_objects(points, start)
        views = pair_cameras(draft, footage, points, options.cameras, remarks)
        _refuse_unused(points, views)
        for view in views:
            write_size(draft, view)
        photos = _read_photos(options.photos, draft, views)
    before = draft.world
    arm = before.keys.arm
    skeleton = Skeleton(MODELS[arm.model], footage.layout, arm.placed)
    with Progress("Fitting the cameras"):
        placed = place_cameras(draft, footage, skeleton, views, points, remarks)
    with Progress("Fitting the servos"):
        gains = next(iter(config.settings.followers.values())).gains
        servos = fit_servos(footage, draft.world, gains)
    if isinstance(servos, ServoFit):
        draft.set("arm", delay_ms=servos.delay_ms, top_speed_deg_s=servos.top_speed_deg_s)
    with Progress("Matching the colours"):
        painter = Painter(draft, footage, skeleton, remarks)
        looks = painter.paint(placed.views, points.colours, photos)
        if not (placed.errors or looks.colours or photos or isinstance(servos, ServoFit)):
            raise Refused(f"There is nothing to match. {servos}", "Click points in `rig web`.")
        start_problem = match_start(draft, footage)
        old = picture_pairs(before, footage, [replace(view, lag_s=0) for view in placed.views])
        draft.save(f"The world {start.name}, matched to {Path(options.recording).resolve().name}.")
        world = load_world(options.bench, str(draft.path))
        new = picture_pairs(world, footage, placed.views)
    cameras = {
        view.name: CameraResult(
            view.recorded,
            placed.errors.get(view.name),
            difference(new[view.name]),
            difference(old[view.name]),
        )
        for view in views
    }
    remarks += [
        f"The pictures of {name} differ more from the recording than the first world's did. Look "
        "at the picture, and check that camera's points and any photo."
        for name, own in cameras.items()
        if own.difference > own.difference_before + WORSE_LEVELS
    ]
    if picture := draft.folder / SHEET_FILE if views else None:
        write_picture(picture, draw_sheet(new, {n: _caption(c) for n, c in cameras.items()}))
    return MatchResult(
        draft.path,
        picture,
        cameras,
        dict(world.keys.arm.zeros_deg),
        servos if isinstance(servos, ServoFit) else None,
        looks,
        [*_kept(world, placed.views, looks, servos, start_problem), UNFITTED.format(start.name)],
        remarks,
    )


def _refuse_overwriting(draft: Draft, options: MatchOptions) -> None:
    known = named_files(options.bench, "worlds").get(draft.path.stem)
    if (taken := known or (draft.folder.exists() and draft.folder)) and not options.force:
        raise Refused(f"{taken} exists.", "Give another --name, or --force to replace it.")


def _open(options: MatchOptions) -> tuple[Footage, Points]:
    """The chosen episodes, and the points that lie in them."""
    dataset = Dataset(options.recording)
    episodes = dataset.select(parse_numbers(options.episodes) if options.episodes else None)
    path = options.points or points_path(dataset.store.root)
    points = read_points(path, dataset) if options.points or path.exists() else Points()
    chosen = {each.index for each in episodes}
    inside = {kind: tuple(c for c in points.of_kind(kind) if c.episode in chosen) for kind in KINDS}
    footage = Footage(dataset, episodes, options.dataset_units, points.radians)
    return footage, structs.replace(points, **inside)


def _set_arms(
    draft: Draft, footage: Footage, config: BenchConfig, model: ModelName | None, remarks: list[str]
) -> None:
    """Give the world as many arms as the recording has, and of the model that it is known to be."""
    stated, sides = draft.table("arm"), list(footage.layout.arms)
    if not model and "model" not in stated:
        if "so101" in str(footage.dataset.info.robot_type):
            model = "so101"
        elif config.kind != "sim":
            model = next(filter(None, config.models.values()), None)
    if model:
        draft.set("arm", model=model)
    if len(sides) == 1 and "bases" in stated:
        raise Refused(
            "The world has two arms, and the recording has one.", "Start from another --world."
        )
    if len(sides) > 1 and "bases" not in stated:
        known = config.settings.bases
        draft.set("arm", bases=to_builtins(known or poses.BASES))
        if not known:
            remarks.append(
                "Neither the world nor the bench says where the two arms stand, so they are taken "
                "to be side by side, 300 mm apart. If they are not, give the world `arm.bases`."
            )


def _refuse_unknown_objects(points: Points, world: WorldFile) -> None:
    known, kind = [ARM, *world.keys.objects], f"object of the world {world.name}"
    for swatch in points.colours:
        refuse_unknown([swatch.of], known, f"The colour's point in {swatch}", kind)


def _refuse_unused(points: Points, views: Sequence[View]) -> None:
    if unused := {each.camera for each in points} - {view.recorded for view in views}:
        raise Refused(
            f"The camera {min(unused)} has points, but no pictures or no camera in the world.",
            f"Click its fingertips, or give --camera NAME={min(unused)}.",
        )


def _read_photos(
    paths: Mapping[str, Path], draft: Draft, views: Sequence[View]
) -> dict[str, Image]:
    """Each photo at its camera's size, by the world's name for that camera."""
    cameras, photos = draft.world.keys.cameras, {}
    names = {view.recorded: view.name for view in views} | {name: name for name in cameras}
    fixed = [typed for typed, name in names.items() if not cameras[name].on]
    refuse_unknown(paths, fixed, "--photo", "fixed camera")
    for typed, path in paths.items():
        with path.open("rb") as file:
            contents = file.read(MAX_FILE_BYTES + 1)
        if len(contents) > MAX_FILE_BYTES:
            raise Refused(f"{path} is over {MAX_FILE_BYTES >> 20} MiB, the limit for a photo.")
        photo = decode_picture(contents, str(path))
        keys, (height, width) = cameras[names[typed]], photo.shape[:2]
        if abs(width * keys.height / (height * keys.width) - 1) > SAME_SHAPE:
            raise Refused(
                f"{path} is {width}x{height}, and so not a picture of the camera {typed}, whose "
                f"are {keys.width}x{keys.height}.",
                "Take it with that camera, from where it stood in the recording.",
            )
        photos[names[typed]] = cover(photo, (keys.width, keys.height))
    return photos


def _caption(camera: CameraResult) -> str:
    pose = f"{camera.fit.held_out_px:g} px" if camera.fit else "not fitted"
    return f"both: {pose}, {camera.difference:g} levels"


def _kept(
    world: WorldFile,
    views: Sequence[View],
    looks: Looks,
    servos: ServoFit | str,
    start_problem: str | None,
) -> list[str]:
    """A sentence for each thing that was not fitted, with what would fit it."""
    kept, by_name = [], {view.name: view for view in views}
    for name, keys in world.keys.cameras.items():
        if name not in by_name:
            kept.append(f"The camera {name}, of which the recording has no pictures.")
        elif not by_name[name].is_fitted:
            needs = "spots" if keys.on else "fingertips"
            kept.append(f"The place of the camera {name}. Click {needs} for it in `rig web`.")
    names = {f"objects.{name}": name for name in world.keys.objects} | {ARM: "the arm"}
    if unclicked := [name for key, name in names.items() if key not in looks.colours]:
        kept.append(f"The colours of {', '.join(unclicked)}, on which nothing was clicked.")
    if isinstance(servos, str):
        kept.append(f"The servos' delay and top speed. {servos}")
    if start_problem:
        kept.append(f"The pose in which scenes begin. {start_problem}")
    return kept
