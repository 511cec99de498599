// The guide's pictures. Open this file in OpenSCAD to see the whole toy.
include <tools.scad>
use <back.scad>
use <bone.scad>
use <bought.scad>
use <clamp.scad>
use <cover.scad>
use <dog.scad>
use <door.scad>
use <floor_carrier.scad>
use <floor_simple.scad>
use <kennel.scad>
use <puppy.scad>

scene = "simple";  // [simple, family, side, exploded, floor, underside, pieces]

module lift(z, forwards = 0) translate([0, -forwards, z]) children();

module all(names) for (name = names) bought(name);

module simple_floor() {
    floor_simple();
    all(["pico", "pico_screws", "slide", "slide_legs", "slide_screws", "joints", "hot_parts", "ties"]);
}

// The children are the floor, with all that is on it.
module toy(apart = 0, cover_degrees = 0) {
    lift(-50 * apart) { door(); bought("door_screw"); }
    lift(-35 * apart) bought("holder");
    children();
    lift(80 * apart) {
        kennel();
        pivot = [0, board_y + usb_y - cover_screws[0], usb_z];
        translate(pivot - [20 * apart, 0, 0]) rotate([cover_degrees, 0, 0]) translate(-pivot) {
            cover();
            intersection() {
                bought("cover_screws");
                color("gray") translate(pivot) cube([200, cover_degrees ? 10 : 200, 20], center = true);
            }
        }
    }
    if (!apart) bought("screws");
    lift(20 * apart, 42 * apart) bought("speaker");
    lift(20 * apart, 20 * apart) clamp();
    lift(98 * apart) all(["switch", "stem", "spring"]);
    lift(122 * apart) back();
    lift(170 * apart) dog();
}

module face_up(player) translate([0, 0, bone_thickness]) rotate([0, 180, 0]) bone(player);

module with_his_bone(player) {
    puppy(player);
    on_the_nose() translate([0, 0, -bone_thickness]) rotate(180) bone(player);
}

module puppies(places) for (n = [0 : 3]) translate([places[n].x, places[n].y]) rotate(places[n][2]) puppy(PLAYERS[n][0]);

// Words at `at`, with a line to what they name.
module label(words, at, what) color("black") {
    start = [at.x, at.y, bay_top + saddle.z];
    translate(start) linear_extrude(0.1) translate([sign(at.x) * 1.5, 0])
        text(words, size = 3.4, halign = at.x > 0 ? "left" : "right", valign = "center");
    hull() for (end = [start, what]) translate(end) sphere(0.2, $fn = 6);
    translate(what) sphere(0.8, $fn = 12);
}

function over(place, x = 0, y = 0) = [place.x + x, place.y + y, bay_top + saddle.z + 4];

if (scene == "simple") {
    toy() simple_floor();
    puppies([[-100, 22, -25], [-88, -28, -35], [28, -80, -50], [62, -112, -60]]);
    translate([-76, -78]) rotate(-50) bone("red");
    translate([-22, -108]) rotate(-25) face_up("red");
}
if (scene == "family") {
    toy() { floor_carrier(); all(["led", "tcs34725"]); }
    puppies([[-82, -52, 35], [-44, -92, 25], [72, -40, 15], [88, 10, 10]]);
    translate([14, -86]) rotate(10) bone("red");
    translate([72, -88]) rotate(40) face_up("red");
}
if (scene == "side") toy(cover_degrees = 40) simple_floor();
if (scene == "exploded") toy(1) simple_floor();
if (scene == "floor") {
    simple_floor();
    label("slide switch: its wired outer leg", [42, 42], slide_at + [3, 0, slide_body.z]);
    label("F1", [42, 30], over(fuse_saddle, -16));
    label("Q6, R1 and D5", [42, 6], over(transistor_saddle, 0, 8));
    label("R3", [42, -36], over(r3_saddles[0], r3_ties / 2));
    label("the door's nut goes in here", [42, -56], [2, door_screw_y - 6.5, door_nut_z + 1.5]);
    label("D4", [-42, 31], over(diode_saddle, -8));
    label("pin 40", [-42, 19], pico_at + [-24, 8.9, 3]);
    label("pin 1", [-42, -4], pico_at + [-24, -8.9, 3]);
    label("wires to the roof", [-42, -30], over(wires_saddle, 0, -7));
}
if (scene == "underside") {
    kennel();
    simple_floor();
    all(["screws", "holder"]);
    translate([-80, 0]) { door(); bought("door_screw"); }
}
if (scene == "pieces") {
    translate([-70, 25]) rotate(75) with_his_bone("green");
    translate([0, 25]) with_his_bone("blue");
    translate([65, 25]) rotate(-20) puppy("red");
    for (n = [0 : 3]) translate([(n - 1.5) * 64, -30]) face_up(PLAYERS[n][0]);
}
