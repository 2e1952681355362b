"""Gives a world the looks of a recording: backgrounds, the table, and clicked colours."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rig.frames import Image
from rig.image_match import recognises
from rig.kinematics.rotations import Array
from rig.matching.background import Thing, empty_bench
from rig.matching.colours import Reading, colour_at, is_like, read_arm, surface_colour
from rig.matching.draft import Draft
from rig.matching.first_guess import spot_guess
from rig.matching.footage import Footage, Moment, some_moments
from rig.matching.lighting import Lighting, Lit
from rig.matching.pinhole import Pinhole
from rig.matching.points import ARM, Swatch
from rig.matching.skeleton import Skeleton
from rig.matching.table_top import TableTop, as_wrists_see_it, table_top
from rig.matching.views import View
from rig.pictures import fit
from rig.progress import tracked
from rig.sim import poses

BACKGROUND_FRAMES, WRIST_FRAMES, PHOTO_FRAMES = 48, 12, 4
MARGIN_MM = 25.0  # by which the real arm and its cables may stand out from the model
WORKPLACE_MM = np.array([200.0, 0.0, 50.0])
MAX_BRIGHTNESS, BRIGHT_ENOUGH = 2.0, 1.02
SAME_COLOUR_SHARE = 0.03
TEXTURE_FILE = "table.png"


@dataclass(frozen=True, slots=True)
class Looks:
    colours: dict[str, list[float]]  # by the world's key, such as "objects.cube"
    backgrounds: list[str]  # the cameras that were given one
    has_texture: bool


class Painter:
    """Reads colours from a recording's pictures, with the simulation's own light divided out.

    It adds to `remarks` any click or photo that seems to be a mistake.
    """

    def __init__(
        self, draft: Draft, footage: Footage, skeleton: Skeleton, remarks: list[str]
    ) -> None:
        self._draft, self._footage, self._skeleton = draft, footage, skeleton
        self._keys, self._remarks = draft.world.keys, remarks
        self._readings = defaultdict[tuple[str, ...], list[Reading]](list)
        self._things: list[tuple[Array, Array]] = []  # each clicked object's place and levels
        self._arm_levels: dict[str, Array] = {}  # by camera

    def paint(
        self, views: Sequence[View], swatches: Sequence[Swatch], photos: Mapping[str, Image]
    ) -> Looks:
        """Write all that the views show to the draft. `photos` are backgrounds, by camera."""
        if not (views or photos):
            return Looks({}, [], has_texture=False)
        fixed = [view for view in views if view.wrist is None and view.is_fitted]
        with closing(Lighting(self._draft.world)) as self._lighting:
            for view in views:
                self._read_swatches(
                    view, [each for each in swatches if each.camera == view.recorded]
                )
                if view.name in photos:
                    self._check_photo(view, photos[view.name])
            backgrounds = dict(photos) | {
                view.name: self._background(view) for view in fixed if view.name not in photos
            }
            top = self._table_top(fixed, backgrounds)
            wrists = [view for view in views if view.wrist is not None]
            frames = [frame for view in wrists for frame in self._wrist_frames(view)]
        top = as_wrists_see_it(top, frames, self._keys.table)
        colours = {key: surface_colour(each) for key, each in self._readings.items()}
        self._remarks += [
            f"The colour that was clicked for {key[-1]} is the table's. Did the clicks miss it?"
            for key, colour in colours.items()
            if top and np.abs(colour - top.colour).max() < SAME_COLOUR_SHARE
        ]
        colours |= {("table",): top.colour} if top else {}
        return self._write(colours, backgrounds, top)

    def _lit(self, view: View, moment: Moment, with_arm: bool = False) -> Lit:
        pose = view.pose(self._footage, moment)
        return self._lighting.look(view.name, pose, view.working_size, with_arm)

    def _camera(self, view: View, moment: Moment) -> Pinhole:
        """Where a camera was in the world."""
        if view.wrist is None:
            return view.camera
        zeros = poses.by_joint(self._footage.layout, self._keys.arm.zeros_deg)
        pose = view.pose(self._footage, moment) + zeros
        return view.camera.carried(self._skeleton.mount(pose, view.wrist))

    def _read_swatches(self, view: View, swatches: Sequence[Swatch]) -> None:
        pictures = self._footage.pictures(view.recorded, ((s.episode, s.frame) for s in swatches))
        clicked = defaultdict[str, dict[Swatch, Array]](dict)
        for swatch in swatches:
            moment = swatch.episode, swatch.frame
            clicked[swatch.of][swatch] = levels = colour_at(pictures[moment], swatch.x, swatch.y)
            lit = self._lit(view, moment, with_arm=swatch.of == ARM)
            upward = levels, np.ones(3) if lit.upward_gain is None else lit.upward_gain
            if swatch.of == ARM:
                self._arm_levels[view.name] = levels
                whole = read_arm(fit(pictures[moment], view.working_size), lit, levels)
                self._readings[(ARM,)].append(whole if whole and view.is_fitted else upward)
                continue
            self._readings["objects", swatch.of].append(upward)
            if view.is_fitted:
                seen = self._camera(view, moment), np.array([swatch.x, swatch.y])
                self._things.append((spot_guess([seen]), levels))
        self._remarks += [
            f"The clicks for the colour of {name} in {view.recorded} show different colours, so "
            f"one may have missed. They are in {'; '.join(each.when for each in own)}."
            for name, own in clicked.items()
            if not is_like(np.array([*own.values()]), max(own.values(), key=np.sum)).all()
        ]

    def _check_photo(self, view: View, photo: Image) -> None:
        pictures = self._footage.pictures(view.recorded, some_moments(view.episodes, PHOTO_FRAMES))
        if not any(recognises(photo, picture) for picture in pictures.values()):
            self._remarks.append(
                f"The photo for {view.name} does not look like that camera's recorded pictures. "
                "Was it taken with the same camera, from the same place?"
            )

    def _background(self, view: View) -> Image:
        camera = replace(view.camera, size=view.working_size)
        frames = [
            (fit(self._footage.pictures(view.recorded, [at])[at], camera.size), self._lit(view, at))
            for at in tracked(
                some_moments(view.episodes, BACKGROUND_FRAMES), f"Emptying the view of {view.name}"
            )
        ]
        things = [Thing(camera.project(place_mm), levels) for place_mm, levels in self._things]
        away_mm = np.linalg.norm(camera.position_mm - WORKPLACE_MM)
        margin_px = float(MARGIN_MM * camera.focal_px[1] / away_mm)
        return empty_bench(frames, things, self._arm_levels.get(view.name), margin_px)

    def _table_top(
        self, fixed: Sequence[View], backgrounds: Mapping[str, Image]
    ) -> TableTop | None:
        seen = [
            (view.camera, backgrounds[view.name], gain)
            for view in fixed
            if (gain := self._lit(view, (view.episodes[0].index, 0)).upward_gain) is not None
        ]
        return table_top(seen, self._keys.table)

    def _wrist_frames(self, view: View) -> list[tuple[Pinhole, Image, Lit]]:
        size, moments = view.working_size, some_moments(view.episodes, WRIST_FRAMES)
        return [
            (replace(self._camera(view, at), size=size), fit(picture, size), self._lit(view, at))
            for at, picture in self._footage.pictures(view.recorded, moments).items()
        ]

    def _write(
        self,
        colours: Mapping[tuple[str, ...], Array],
        backgrounds: Mapping[str, Image],
        top: TableTop | None,
    ) -> Looks:
        """A picture cannot tell the light from the colours, so the light becomes the usual one.

        It is made brighter only if some colour would otherwise pass white.
        """
        draft, peak = self._draft, max((each.max() for each in colours.values()), default=0)
        brightness = round(min(peak, MAX_BRIGHTNESS), 2) if peak > BRIGHT_ENOUGH else 1.0
        if colours or backgrounds:
            draft.set("light", colour=None, brightness=brightness if brightness > 1 else None)
        shares = {key: np.minimum(each / brightness, 1).round(3) for key, each in colours.items()}
        for key, colour in shares.items():
            draft.set(*key, colour=colour)
        for name, picture in backgrounds.items():
            dimmed = np.asarray(cv2.convertScaleAbs(picture, alpha=1 / brightness), np.uint8)
            file = f"background-{name}.png"
            draft.set_picture("cameras", name, "background", name=file, picture=dimmed)
        if top and top.texture is not None:
            texture = np.asarray(cv2.convertScaleAbs(top.texture, alpha=255), np.uint8)
            draft.set_picture("table", "texture", name=TEXTURE_FILE, picture=texture)
        elif top and backgrounds:
            draft.set("table", texture=None)
        return Looks(
            {".".join(key): colour.tolist() for key, colour in shares.items()},
            list(backgrounds),
            has_texture=bool(top and top.texture is not None),
        )
