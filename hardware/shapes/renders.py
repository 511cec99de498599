"""Pictures of the toy, from OpenSCAD's preview."""

import tempfile
from pathlib import Path

from PIL import Image

from hardware import programs
from hardware.shapes.meshes import SOURCES

# Where the camera looks, its angles and its distance.
CAMERAS = {
    "simple": "0,-14,34,66,0,-42,520",
    "family": "0,-18,36,72,0,25,490",
    "side": "0,0,55,76,0,-100,400",
    "exploded": "0,-10,118,72,0,-50,950",
    "floor": "12,0,16,20,0,0,430",
    "underside": "-35,0,0,172,0,0,400",
    "pieces": "0,0,12,62,0,0,540",
}
OVERSIZE = 2  # drawn large and shrunk, to smooth the edges


def render(scene: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.png"
        programs.run(
            *(("xvfb-run", "-a") if programs.needs_virtual_display() else ()),
            *("openscad", "-o", str(path), "--colorscheme=Tomorrow", f"--camera={CAMERAS[scene]}"),
            f"--imgsize={1100 * OVERSIZE},{850 * OVERSIZE}",
            *("-D", f'scene="{scene}"', "-D", "smoothness=8", str(SOURCES / "scenes.scad")),
        )
        with Image.open(path) as picture:
            return picture.convert("RGB").reduce(OVERSIZE)
