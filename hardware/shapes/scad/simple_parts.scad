// Stand-ins for the simple toy's own parts, where they sit on its floor. bought.scad names them.
include <tools.scad>

JOINT = 3;  // across a sleeved joint

module along_x(diameter, from, to) translate([0, 0, JOINT / 2]) rotate([0, 90, 0]) rod(diameter, from, to, 8);

// Its head lies above z = 0.
module small_screw() color("gray") {
    rod(3.6, 0, 1.6, 12);
    rod(1.6, -small_screw_length, 1, 8);  // the thread's core
}

module bare_pico() difference() {
    translate(pico_at) {
        color("seagreen") block(pico);
        color("silver") translate([-pico.x / 2 - socket.z + 2.8, 0]) block([5.6, socket.x, socket.y + tiny], pico.z - tiny);
        color("#333") block([7, 7, 1.5], 0.5);
        color("white") translate([-13.5, -3.5]) block([4.2, 3.2, 3], 0.5);  // BOOTSEL
        color("gold") for (side = [-1, 1]) translate([0, side * 8.89]) block([49.5, 1.3, 8], -5.5);  // wires, in any hole
    }
    for (at = pico_posts) translate(at) rod(2.1, 0, 60, 8);
}

module pico_screws() for (at = pico_posts) translate([at.x, at.y, pico_at.z + pico.z]) small_screw();

module slide_switch() translate(slide_at) difference() {
    union() {
        color("silver") { block(slide_plate); block(slide_body - [0, 0, slide_body.z / 2]); }
        color("#333") translate([1.75, 0]) block([3, 3, 7], -6);  // the longest knob, at ON
    }
    both_sides() translate([slide_holes / 2, 0]) rod(2.1, -1, 1, 8);
}

module slide_legs() translate(slide_at) color("gold")
    for (x = [-3, 0, 3]) translate([x, 0]) block([1.5, 1.5, slide_body.z / 2], slide_body.z / 2);

module slide_screws() translate(slide_at) both_sides() translate([slide_holes / 2, 0]) {
    translate([0, 0, -slide_roof]) mirror([0, 0, 1]) small_screw();
    color("gray") rotate(30) rod(4 / cos(30), slide_plate.z, slide_plate.z + 1.6, 6);
}

// The sleeved parts and wires that lie on the saddles.
module joints() {
    color("firebrick") on(fuse_saddle) along_x(JOINT, -8, 6);
    color("firebrick") on(diode_saddle) along_x(JOINT, -12, 12);
    color("darkorange") on(transistor_saddle) { along_x(JOINT, -14, 14); translate([8, 0]) block([5, 5, 4]); }
    color("royalblue") on(wires_saddle) along_x(JOINT, -8, 8);
    color("darkorange") for (place = r3_saddles) on(place) along_x(JOINT, -6, 6);
    color("silver") on(r3_saddles[0]) for (from = [5, r3_ties - 9]) along_x(0.8, from, from + 4);
}

// F1 and the largest R3 that is sold for 1 W. Both get hot in a fault.
module hot_parts() {
    color("gold") on(fuse_saddle) translate([-16, 0]) linear_extrude(3) rounded([14, 8], 3);
    color("lightsteelblue") on(r3_saddles[0]) along_x(5, r3_ties / 2 - 6, r3_ties / 2 + 6);
}

module ties() color("white") for (place = saddles) on(place) difference() {
    block([2.5, saddle.y + 2.4, 9], -4.8);
    block([3, saddle.y + 0.2, 6.8], -3.7);
}
