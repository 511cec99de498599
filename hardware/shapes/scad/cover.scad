// The board over the USB opening. With one screw out, it swings on the other.
include <tools.scad>

module cover() on_the_side() difference() {
    color("peru") hull() {
        linear_extrude(cover.z - 0.8) rounded(cover, 3);
        linear_extrude(cover.z) rounded(cover - [1.6, 1.6], 2.2);
    }
    color(DARK) {
        for (x = cover_screws) translate([x, 0]) rod(screw_hole, -1, 10);
        translate([0, 0, cover.z - 0.5]) linear_extrude(1) lettering("WOOF", 7);
    }
}

cover();
