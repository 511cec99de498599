// Print all twelve in one colour. The colour and the symbol go in the hollow underneath, where no
// edge shows them. The hole on top grips a puppy's nose.
include <tools.scad>

player = "red";  // [red, yellow, green, blue]

module bone_outline() {
    knob = bone_length * 0.125;
    offset(-knob / 4, $fn = 12) offset(knob / 4, $fn = 12) {
        square([bone_length - 2 * knob, 2 * knob], center = true);
        for (x = [-1, 1], y = [-1, 1]) translate([x * (bone_length / 2 - knob), y * knob * 0.8]) circle(knob, $fn = 24);
    }
}

// The middle is left plain for her colour sensor.
module hollow(player) difference() {
    offset(-2.4) bone_outline();
    for (side = [-1, 1]) translate([side * 0.325 * bone_length, 0]) mirror([1, 0]) symbol(player, 5);
}

module bone(player) difference() {
    color("ivory") for (layer = [[0, 0.8], [0.4, 0.4], [0.8, 0]])  // softened edges
        translate([0, 0, layer[0]]) linear_extrude(bone_thickness - 2 * layer[0], convexity = 4) offset(-layer[1]) bone_outline();
    color(paint(player)) translate([0, 0, -1]) linear_extrude(1 + paint_depth, convexity = 6) hollow(player);
    color("wheat") translate([0, 0, bone_thickness]) {
        nose_cone(-1, nose_depth + nose_play);
        translate([0, 0, -0.6]) cylinder(d1 = nose - 0.4, d2 = nose + 1, h = 0.7, $fn = 32);  // a lead-in
    }
}

bone(player);
