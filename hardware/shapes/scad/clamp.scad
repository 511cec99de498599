// The ring that presses the speaker's rim against the front wall, drawn in by two screws.
include <tools.scad>

module clamp() color("peru") from_front(speaker_y + speaker[1], speaker_y + speaker[1] + 5.4)
    translate([0, speaker_z]) difference() {
        hull() {
            circle(d = speaker[0] + 4, $fn = 48);
            both_sides() translate([clamp_screw_x, 0]) circle(3.6, $fn = 20);
        }
        circle(d = speaker_basket[0] + 2 * gap, $fn = 48);
        both_sides() translate([clamp_screw_x, 0]) circle(d = pilot, $fn = 12);
    }

clamp();
