// The battery door. It has no opening, because the cells' ends lie just behind it.
include <tools.scad>
use <floor.scad>

module door() difference() {
    color("tan") door_blank();
    color(DARK) {
        translate([0, door_screw_y]) countersunk(10);
        translate([0, 0, -1]) linear_extrude(1.5) mirror([0, 1])
            for (line = [[5, "3 x AA"], [-5, "1.5 V"]]) translate([0, line[0]]) lettering(line[1], 7);
    }
}

door();
