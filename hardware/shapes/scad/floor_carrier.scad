// The full toy's floor: four posts for the carrier, and holes that the holder's plug goes through.
include <tools.scad>
use <floor.scad>

module floor_carrier() kennel_floor(lead_hole = [9, 8]) {
    for (at = board_posts) {
        translate(at) rod(6, 1, board_z);
        hull() {  // alone, a post would snap in a drop, so each is braced against the bay
            translate(at) rod(6, 1, bay_top);
            translate([sign(at.x) * (bay.x / 2 - 1), sign(at.y) * (bay.y + bay_wall) / 2]) block([6, 1, bay_top - 1], 1);
        }
    }
    for (at = board_posts) translate(at) rod(pilot, board_z - 6, board_z + 1, 12);
}

floor_carrier();
