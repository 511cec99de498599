// The walls and roof. Mother dog lies on top; the doorway is the speaker's grille. It prints
// upside down.
include <tools.scad>

PLANK = "burlywood";
FRONT = -outside.y / 2;
SKIN = 0.75;  // closes each hole that only the full toy needs, until its builder cuts it open

module gable() offset(0.8, $fn = 8) offset(delta = -0.8) hull() {
    translate([0, wall_height - 1]) square([outside.x + 2 * eave, 2], center = true);
    translate([0, roof_z - 1]) square([outside.x + 2 * (eave - roof_slope.x), 2], center = true);
}

module room() from_front(-inside.y / 2, inside.y / 2) hull() {
    translate([-inside.x / 2, -1]) square([inside.x, wall_height + 3]);
    translate([0, roof_z - roof_thickness - 1]) square([inside.x - roof_slope.x, 2], center = true);
}

module shell() difference() {
    union() {
        color(PLANK) linear_extrude(wall_height) rounded(outside, 3);
        color("firebrick") from_front(FRONT - 1, -FRONT + 1) gable();
    }
    color(PLANK) room();
    color("peru") for (z = [9 : 9 : wall_height - 6]) translate([0, 0, z]) linear_extrude(0.8) difference() {
        square(outside + [2, 2], center = true);
        rounded(outside - [0.8, 0.8], 2.6);
    }
}

// They carry a child's weight from her back to the side walls.
module ribs() for (y = [-17, -7, 16]) translate([0, back_y + y]) hull() {
    block([inside.x + 1, rib[0], wall_height + 2 - (roof_z - rib[1])], roof_z - rib[1]);
    block([inside.x - roof_slope.x, rib[0], 1], roof_z - roof_thickness);
}

// Each one grows out of its corner.
module posts() for (at = corner_posts) hull() {
    translate(at) block([post, post, screw_length - floor_thickness], floor_thickness);
    translate([sign(at.x) * inside.x, sign(at.y) * inside.y] / 2) block([1, 1, 1], screw_length + 1.3 * post);
}

module speaker_seat() hull() for (step = [[speaker_y, 1], [-inside.y / 2 - 0.4, 2.5]])
    from_front(step[0] - tiny, step[0]) translate([0, speaker_z]) offset(step[1], $fn = 24) hull() {
        circle(d = speaker[0], $fn = 48);
        square([2 * clamp_screw_x + 3, 4], center = true);
    }

module grille() {
    opening = speaker_basket[0] + 0.5;
    from_front(FRONT - 1, FRONT + 0.5) {  // the doorway, to paint
        translate([0, speaker_z]) circle(d = opening + 1.5, $fn = 40);
        translate([-opening / 2 - 0.75, 2]) square([opening + 1.5, speaker_z - 2]);
    }
    from_front(speaker_y - 1, speaker_y + 1) translate([0, speaker_z]) circle(d = opening, $fn = 48);
    from_front(FRONT, speaker_y) translate([0, speaker_z]) difference() {
        for (x = [-14.4 : 4.8 : 15]) translate([x, 0]) square([2.6, 2 * sqrt(pow(opening / 2, 2) - pow(abs(x) + 1.5, 2))], center = true);
        square([opening, 2.4], center = true);
    }
    both_sides() translate([clamp_screw_x, FRONT, speaker_z]) rotate([-90, 0, 0]) countersunk(10);
}

module roof_holes() translate([0, 0, roof_z]) {
    translate([0, switch_y]) {
        block([switch_below[0] + 0.1, switch_below[0] + 0.1, 20], -10);
        block([switch_below[0] + 2, switch_below[0] + 2, 10], -10 - switch_plate);
    }
    translate([0, sensor_y]) block([14, 6, 10], -10 - SKIN);  // for a sensor's plug
    for (at = dog_screws) translate([at.x, at.y, -roof_thickness]) countersunk(10);
}

// It fills the wall out to the eave, so that the cover lies flat and its screws end in plastic.
module cover_seat() on_the_side() translate([0, 0, -eave - 1]) linear_extrude(eave + 1) rounded(cover, 3);

module usb_holes() on_the_side() {
    translate([0, 0, -eave - wall - 1]) linear_extrude(eave + wall + 2) rounded(usb_plug + [1, 3], 1.5);
    for (x = cover_screws) translate([x, 0]) rod(pilot, cover.z - cover_screw_length - 0.3, 1, 12);
}

module lamp_hole() translate([0, 0, lamp_z]) from_front(FRONT - 1 + SKIN, -inside.y / 2 + 1) circle(d = led + 0.2, $fn = 20);

module kennel() difference() {
    union() {
        shell();
        color(PLANK) { ribs(); posts(); speaker_seat(); cover_seat(); }
    }
    color(DARK) {
        grille();
        roof_holes();
        for (at = corner_posts) translate(at) rod(pilot, 0, screw_length + 1, 12);
        lamp_hole();
        usb_holes();
    }
}

kennel();
