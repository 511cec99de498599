// A sitting puppy, with his colour's symbol on his chest. His muzzle is a shallow cone, which
// wedges in the hole on top of a bone. Nothing slopes enough to need a support.
include <tools.scad>

player = "red";  // [red, yellow, green, blue]

BLACK = "#241a14";
CHEST_Y = -8;

module muzzle() on_the_nose() hull() {
    nose_cone(-8, nose_depth - 1.2);
    slice(0.5 - nose_depth) circle(d = nose - 3.6, $fn = 32);
}

module head(coat) {
    color(coat) hull() { puppy_face() blob([0, 0, 0], [11.4, 10.4, 11]); blob([0, 0, 21], 5); }
    color("#fff3dc") muzzle();
    color(BLACK) {
        on_the_nose() blob([0, -1.5, 1.3 - nose_depth], [3.3, 2.4, 1.4]);
        puppy_face() both_sides() blob([5.2, -7.5, 3.9], [2.2, 1.8, 2.6]);
    }
    color(coat) both_sides() hull() {
        blob([8.4, 1, 37], [3, 3.6, 3]);
        blob([13.6, 0.5, 25.5], [3.2, 5.6, 6.5], [0, -12, 0]);
        blob([12, 1.5, 18.5], 1.6);
    }
}

module body() {
    hull() {
        blob([0, 4, 5], [10.5, 11, 11]);
        blob([0, 0, 22], 7);
        from_front(CHEST_Y, 0) { translate([0, 14]) circle(6.8, $fn = 24); square([7, 2], center = true); }
    }
    hull() { blob([0, 12, 3], 4); blob([0, 17.5, 15], 2.8); }
    both_sides() {
        hull() { blob([8.2, 0, 17.5], [4.4, 4, 3.4]); blob([7.4, -7.5, 1.5], [4, 5, 4]); }
        hull() { blob([9, 5, 3], [6, 8, 8]); blob([13.5, -2.5, 1], [3.6, 5, 3.6]); }
    }
}

module puppy(player) difference() {
    union() {
        head(paint(player));
        color(paint(player)) body();
        color(player == "yellow" ? BLACK : "white")
            from_front(CHEST_Y - 0.8, CHEST_Y + 1) translate([0, 14]) symbol(player, 5.4);
    }
    color(paint(player)) block([80, 80, 20], -20);
}

puppy(player);
