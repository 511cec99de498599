// What the two floors share. The cells lie in a closed bay, under a door with one screw.
include <tools.scad>

TONGUE = 20;  // the door's width at its screw

// Every edge is bevelled, so that its seat prints without support. The far edge slopes the other
// way, and hooks under the floor.
module door_blank(grow = 0) for (part = [[bay.x, -bay.y / 2, bay.y / 2, -lip], [TONGUE, door_screw_y - 4.5, 0, 0]])
    hull() for (top = [0, 1]) slice(top ? floor_thickness - tiny / 2 + grow * tiny : tiny / 2 - grow * tiny) {
        flare = top ? 0 : bevel;
        front = part[1] - flare;
        offset(delta = grow - gap) translate([-part[0] / 2 - flare, front])
            square([part[0] + 2 * flare, part[2] + (top ? 0 : part[3]) - front]);
    }

// A picture of the three cells, behind the door.
module polarity_marks() for (cell = [-1, 0, 1]) translate([-13, bay.y / 2 + 11 + cell * 7]) {
    plus = cell == 0 ? -1 : 1;
    difference() { square([14, 5.4], center = true); square([12, 3.4], center = true); }
    translate([plus * 7.3, 0]) square([2, 2.4], center = true);
    for (end = [-1, 1]) translate([end * 11, 0]) square([3.6, 1.2], center = true);
    translate([plus * 11, 0]) square([1.2, 3.6], center = true);
}

// What both floors have. The first child is added to it, and the second is cut out of it.
module kennel_floor(lead_hole) difference() {
    color("burlywood") union() {
        linear_extrude(floor_thickness) rounded(inside - 2 * [gap, gap], 1);
        block([bay.x + 2 * bay_wall, bay.y + 2 * bay_wall, bay_top - 1], 1);
        translate([0, door_screw_y + 0.5]) block([TONGUE + 4, 14, door_nut_z + nut[1] + 3], 1);
        children(0);
    }
    color("peru") { hollows(lead_hole); children(1); }
    color(DARK) translate([0, 0, -1]) linear_extrude(1.5) polarity_marks();
}

module hollows(lead_hole) {
    door_blank(gap);
    block(bay + [0, 0, tiny], floor_thickness - tiny);
    both_sides() for (y = [-1, 1])  // whichever corners the holder's leads leave by
        translate([bay.x / 2, y * (bay.y / 2 - 5.5)]) block([6, lead_hole.x, lead_hole.y], floor_thickness + bay.z - 1 - lead_hole.y);
    translate([0, door_screw_y]) {
        hull() {  // for the lock nut
            block([TONGUE + 0.1, 9.1, floor_thickness - 1], 1);
            block([9.1, 9.1, door_nut_z - 4.8], 1);
            rod(screw_hole, 1, door_nut_z - 1.2);
        }
        rod(screw_hole + 0.4, 1, 30);
        hull() for (y = [0, -10]) translate([0, y]) rotate(30) rod((nut[0] + 0.3) / cos(30), door_nut_z, door_nut_z + nut[1] + 0.3, 6);
    }
    for (at = corner_posts) translate(at) countersunk(10);
}
