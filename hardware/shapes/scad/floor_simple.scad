// The simple toy's floor. The Pico stands on two piers over the cells, the small parts are tied to
// saddles round it, and the slide switch's knob is sunk in the underside.
include <tools.scad>
use <floor.scad>

// The Pico touches only four bosses, so that wires can come to its holes from either side.
module piers() {
    for (end = [-1, 1]) translate([pico_at.x + end * pico_holes.x / 2, pico_at.y]) hull() {
        block([7, pico_holes.y + 4.4, bay_top - 1], 1);
        block([4.6, pico_holes.y + 4.4, 1], pico_at.z - 2.5);
    }
    for (at = pico_posts) translate(at) rod(4.2, pico_at.z - 2, pico_at.z, 12);
}

module saddle() difference() {
    block(saddle + [0, 0, 1], -saddle.z - 1);
    block([3.4, 20, 2.5], -6);  // for the tie
    translate([0, 0, 1.2]) rotate([45, 0, 0]) cube([20, 3, 3], center = true);
}

module slide_hollow() translate([slide_at.x, slide_at.y]) {
    hull() {
        slice(slide_at.z - slide_roof) square([slide_plate.x + 1, 6.4], center = true);
        slice(-tiny) square([slide_plate.x + 1, 14], center = true);
    }
    block([slide_slot.x, slide_slot.y, 20]);
    both_sides() translate([slide_holes / 2, 0]) rod(2.4, 0, 20, 12);
}

module floor_simple() difference() {
    kennel_floor(lead_hole = [3.5, 8]) {
        union() {
            piers();
            for (place = saddles) on(place) saddle();
            translate([slide_at.x, slide_at.y]) block([slide_plate.x + 4.4, 17.4, slide_at.z - 1], 1);
        }
        union() {
            for (at = pico_posts) translate(at) rod(small_pilot, pico_at.z - small_screw_length, pico_at.z + 1, 12);
            slide_hollow();
        }
    }
    color(DARK) translate([slide_at.x + 16, slide_at.y - 2, -1]) linear_extrude(1.5) mirror([0, 1]) lettering("ON", 4);
}

floor_simple();
