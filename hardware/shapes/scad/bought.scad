// Stand-ins for the bought parts, where they sit in the toy, for the fit checks and the pictures.
include <tools.scad>
use <simple_parts.scad>

name = "holder";

// Tightened, so its head has sunk to the bottom of the countersink.
module screw(length) color("gray") translate([0, 0, 0.55]) {
    cylinder(d1 = 6, d2 = 2.5, h = 1.7, $fn = 20);
    rod(2.5, 1, length, 12);  // the thread's core
}

module carrier() difference() {
    translate([0, board_y, board_z]) {
        color("seagreen") linear_extrude(board.z) rounded(board, 3);
        // All that is soldered or plugged to it, above and below.
        color("silver") translate([0, 0, board.z - tiny]) linear_extrude(board_parts) rounded(board - [1, 1], 3);
        color("silver") translate([0, 0, -board_legs]) linear_extrude(board_legs + tiny) difference() {
            rounded(board - [1, 1], 3);
            for (at = board_posts) translate(at - [0, board_y]) square(8, center = true);
        }
    }
    for (at = board_posts) translate(at) rod(3.2, 0, 60);
}

module sensor_board(size) color("royalblue") translate([0, 0, roof_z + sensor_z])
    from_front(sensor_y, sensor_y + sensor_board) square(size, center = true);

module on_the_sensor(height) color("#333") translate([0, 0, roof_z + sensor_z])
    from_front(sensor_y - height, sensor_y + tiny) children();

// Plastic film, where it passes through the door's seam.
module pull_strip() color("white") hull() for (z = [-12, floor_thickness])
    translate([bay.x / 2 - gap / 2 + bevel * (1 - z / floor_thickness), 0]) slice(z) square([0.15, 12], center = true);

module bought(name) {
    if (name == "holder") color("#333") translate([0, -lip / 2]) block(holder, floor_thickness + 0.5);
    if (name == "carrier") carrier();
    if (name == "speaker") color("#333") translate([0, 0, speaker_z]) {
        from_front(speaker_y, speaker_y + speaker[1]) circle(d = speaker[0], $fn = 48);
        from_front(speaker_y + 1, speaker_y + speaker[1] + speaker_basket[1]) circle(d = speaker_basket[0], $fn = 48);
    }
    if (name == "switch") color("#333") translate([0, switch_y, roof_z]) {
        hull() { block([switch.x, switch.y, 1]); block([11, 11, switch.z]); }
        block([switch_below[0], switch_below[0], switch_below[1] + 1], -switch_below[1]);
    }
    if (name == "stem") color("#333") translate([0, switch_y, roof_z]) block([4, 4, switch_stem - switch.z], switch.z);
    if (name == "spring") color("silver") translate([0, spring_y, roof_z]) rod(spring[0], 0, spring[1] - spring_preload);
    if (name == "tcs34725") {
        sensor_board(tcs34725);
        on_the_sensor(2) square(tcs34725 - [1, 1], center = true);
    }
    if (name == "opt4048") {
        sensor_board(opt4048);
        on_the_sensor(sensor_parts) for (end = [-1, 1]) translate([0, end * 9.5]) square([6.1, 4.25], center = true);
        // A 3 mm white LED beside the chip, with its legs bent down the slot.
        color("white") translate([5.5, 0, roof_z + sensor_z]) from_front(sensor_y - 7.5, sensor_y - 2) circle(d = 4, $fn = 16);
    }
    if (name == "led") color("red") translate([0, -inside.y / 2 + 1.05, lamp_z]) rotate([90, 0, 0]) {
        rod(led + 0.9, 0, 1);
        hull() { rod(led, 0.5, 6); translate([0, 0, 6]) sphere(d = led, $fn = 20); }
    }
    if (name == "usb_plug") color("#333") on_the_side() translate([0, 0, cover_x + board.x / 2]) linear_extrude(20) rounded(usb_plug, 1.5);
    if (name == "drill") translate([0, 0, lamp_z]) from_front(-outside.y, -inside.y / 2) circle(d = led + 0.1, $fn = 20);
    if (name == "strip") pull_strip();
    if (name == "cover_screws") on_the_side() for (x = cover_screws) translate([x, 0, cover.z]) color("gray") {
        rod(5.6, 0, 2.4, 12);
        rod(2.5, -cover_screw_length, 1, 12);
    }
    if (name == "pico") bare_pico();
    if (name == "pico_screws") pico_screws();
    if (name == "slide") slide_switch();
    if (name == "slide_legs") slide_legs();
    if (name == "slide_screws") slide_screws();
    if (name == "joints") joints();
    if (name == "hot_parts") hot_parts();
    if (name == "ties") ties();
    if (name == "door_screw") translate([0, door_screw_y]) {
        screw(screw_length);
        color("gray") rod(nut[0] / cos(30), floor_thickness + 0.5, floor_thickness + 4.5);  // lock nut, turning
        color("gray") rotate(30) rod(nut[0] / cos(30), door_nut_z, door_nut_z + nut[1], 6);
    }
    if (name == "screws") {
        for (at = corner_posts) translate(at) screw(screw_length);
        for (at = dog_screws) translate([at.x, at.y, roof_z - roof_thickness]) screw(screw_length);
        both_sides() translate([clamp_screw_x, -outside.y / 2, speaker_z]) rotate([-90, 0, 0]) screw(clamp_screw_length);
    }
}

// The intersection makes OpenSCAD write triangles.
intersection() { bought(name); cube(500, center = true); }
