// Mother dog, lying with her chin between her paws. Her own z = 0 is the roof. Her ears and cheeks
// run down into her body, so that she prints without support. The colours are a guide to painting.
include <tools.scad>

COAT = "#e8b36a";
PATCH = "#8a5226";
CREAM = "#fff3dc";
BLACK = "#241a14";

module trunk() color(COAT) hull() {
    blob([0, 2, 13], [25, 24, 25]);
    blob([0, 31, 13], [26, 24, 26]);
}

module head() {
    color(COAT) hull() {
        blob([0, -25, 42], [28, 24, 23.5]);
        blob([0, -26, 12], [24, 21, 22]);
    }
    color(CREAM) {
        both_sides() hull() {
            blob([6.5, -46, 26], [14, 13, 10.5]);
            blob([5, -44, 9], 3);
        }
        hull() {
            blob([0, -44, 14], [18, 12, 13]);
            blob([0, -43, 0], [18, 12, 4]);
        }
    }
    color(BLACK) hull() {
        both_sides() blob([3.6, -55, 33.5], [4, 4, 3.4]);
        blob([0, -57, 28.5], 2.8);
    }
    both_sides() {
        color(BLACK) blob([11.5, -44.8, 46], [5, 3.6, 5.8], [-8, 0, 22]);
        color("white") blob([11, -47.4, 48.2], 1.5);
        color(PATCH) hull() {
            blob([18.5, -26, 56], [8, 9, 7]);
            blob([30, -28, 31], [7.5, 14, 17], [0, -10, 0]);
            blob([26, -27, 11], 2);
        }
    }
}

module legs() both_sides() {
    color(COAT) hull() {
        blob([22, -12, 6], [11, 13, 13]);
        blob([25, -47, 4], 8.5);
    }
    color(CREAM) for (toe = [-1, 0, 1]) hull() {
        blob([25 + toe * 5, -56 + abs(toe) * 1.5, 3], [4, 5, 6]);
        blob([25 + toe * 2, -48, 4], [7, 7, 8.8]);
    }
    color(COAT) blob([21, 35, 9], [14, 18, 19]);
    color(CREAM) blob([28.5, 17, 2], [7.5, 12, 8]);
}

// It widens to its root, because it bends across the layers. It is just tall enough for a box's
// lid to rest on it and not on her back.
module tail() color(PATCH) hull() {
    blob([0, 47, 19], [13, 10.5, 12]);
    blob([0, 55, 31], [10.5, 10, 10]);
    blob([2, 61, 44], 5.5);
}

module mouth() translate([0, sensor_z]) offset(1.5, $fn = 12) intersection() {
    translate([0, 1]) scale([7, 6]) circle(1, $fn = 24);
    translate([-10, -8]) square([20, 10]);
}

// Either sensor's board slides up behind her mouth until it stops, and looks out under her nose.
module sensor_place() {
    for (size = [tcs34725, opt4048])  // with room behind for the wires
        from_front(sensor_y - sensor_parts - gap, sensor_y + sensor_board + 1.5 + gap)
            translate([-size.x / 2 - gap, -1]) square([size.x + 2 * gap, 1 + sensor_z + size.y / 2 + gap]);
    from_front(-60, sensor_y) mouth();
    hull() {  // her lip slopes, so that it prints
        from_front(-56, -46.5) mouth();
        from_front(-56, -52) translate([0, 4]) mouth();
    }
}

module dog() translate([0, 0, roof_z]) difference() {
    scale(dog_scale) {
        trunk();
        head();
        legs();
        tail();
    }
    color(COAT) {
        block([200, 200, 50], -50);
        translate([0, 0, -1]) linear_extrude(back_top + 3) back_outline(gap);
        back_foot(gap, -back_travel - 1);
        for (at = dog_screws) translate(at) rod(pilot, -1, screw_length - roof_thickness + 2, 12);
    }
    color("#b5404a") sensor_place();
}

dog();
