// The button on her back. It goes in from below, so it cannot come out. A spring holds it up, and
// its foot lands on the roof before the switch bottoms out. It prints upside down.
include <tools.scad>

module back() translate([0, 0, roof_z]) difference() {
    color("#8a5226") {
        back_foot(0, 0);
        hull() {
            for (z = [back_travel + 1, back_top - 2]) slice(z) back_outline();
            slice(back_top) back_outline(-2);
        }
    }
    color(DARK) {
        translate([0, switch_y]) block([switch.x + 1.4, switch.y + 1.4, switch_stem + back_slack]);
        translate([0, spring_y]) rod(spring[0] + 1, 0, spring[1] - spring_preload);
    }
    color("#fff3dc") translate([0, back_y, back_top - 0.6]) linear_extrude(1) rotate(180) symbol("paw", 8.5);
}

back();
