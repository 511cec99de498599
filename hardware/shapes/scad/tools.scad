// Small shapes that the parts share.
include <sizes.scad>
include <symbols.scad>

DARK = "#4a3526";

module both_sides() {
    children();
    mirror([1, 0, 0]) children();
}

module rounded(size, radius) offset(radius, $fn = 24) square([size.x, size.y] - 2 * [radius, radius], center = true);

// Centred in x and y, standing on z.
module block(size, z = 0) translate([-size.x / 2, -size.y / 2, z]) cube(size);

module rod(diameter, from, to, sides = 20) translate([0, 0, from]) cylinder(d = diameter, h = to - from, $fn = sides);

// A flat drawing, as a slice to make a hull of.
module slice(z) translate([0, 0, z - tiny / 2]) linear_extrude(tiny) children();

// Extrude a drawing, as seen from the front, between two values of y.
module from_front(from, to) translate([0, to, 0]) rotate([90, 0, 0]) linear_extrude(to - from) children();

// Children are drawn on the outside of her left wall, round the USB opening, with z outwards.
module on_the_side() translate([cover_x, board_y + usb_y, usb_z]) rotate([90, 0, -90]) children();

// Children are drawn on top of a saddle.
module on(place) translate([place.x, place.y, bay_top + saddle.z]) rotate(place[2]) children();

module lettering(words, size) text(words, size = size, halign = "center", valign = "center", $fn = 8);

module countersunk(length) rotate_extrude($fn = 20)
    polygon([[0, -1], [3.4, -1], [3.4, 0.2], [screw_hole / 2, 1.9], [screw_hole / 2, length], [0, length]]);

// An ellipsoid. Meshing time grows with the facets, so a small one gets few.
module blob(at, radii, turn = [0, 0, 0]) {
    size = is_list(radii) ? radii : [radii, radii, radii];
    translate(at) rotate(turn) scale(size) sphere(1, $fn = 2 * round(smoothness * (0.6 + 0.85 * sqrt(max(size)))));
}

// One of the paper pieces' symbols, by its name in symbols.scad.
module symbol(name, radius) scale(radius / 10) for (outline = SYMBOLS[search([name], SYMBOLS)[0]][1]) polygon(outline);

// Her back, seen from above.
module back_outline(grow = 0) translate([0, back_y]) offset(11 + grow, $fn = 40) square(back - [22, 22], center = true);

// The foot of her back. Its top slopes, and rests against the same slope inside her.
module back_foot(grow, from) translate([0, 0, back_travel]) hull() {
    for (z = [from, 1 - grow]) slice(z) back_outline(flange + grow);
    slice(1 + flange - grow) back_outline(grow);
}

// A muzzle, or the hole for one, from `from` to `to` below the top of a bone.
module nose_cone(from, to) translate([0, 0, -to])
    cylinder(d1 = nose - 2 * to * tan(nose_taper), d2 = nose - 2 * from * tan(nose_taper), h = to - from, $fn = 32);

// Children are drawn on a puppy's face: he looks along -y.
module puppy_face() translate([0, -1, 32]) rotate([-nose_up, 0, 0]) children();

// Children are drawn as on top of a bone, and end up on his nose.
module on_the_nose() puppy_face() translate([0, -12, -3.2]) rotate([-90, 0, 0]) children();
