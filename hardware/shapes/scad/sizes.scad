// Every size that two parts share, in millimetres. She faces -y, and the table is z = 0.
include <bought_sizes.scad>

/* [Printer] */
gap = 0.35;       // between parts that slide; raise it if her back sticks
wall = 2;
pilot = 2.6;      // an M3 screw cuts its own thread in this
small_pilot = 1.7;  // and an M2 screw in this
screw_hole = 3.4;
smoothness = 5;   // 8 gives a smoother coat, and takes minutes

/* [The carrier] */
board = [70, 80, 1.6];   // its corners are rounded, radius 3
board_holes = [62, 72];
board_parts = 16;        // above its top face: an upright plug, with its wires bent over
board_legs = 2.5;        // below its bottom face
usb_y = 0;               // the socket's centre, from the board's centre, on the -x edge
usb_height = 13.3;       // the socket's centre, above the top face

/* [Bought parts] */
switch = [15.6, 15.6, 6.6];  // Cherry MX: its body, above the roof
switch_stem = 10.2;          // the stem's top, above the roof
switch_below = [14, 8.3];    // the square hole, and the pins' ends below the roof's top
switch_plate = 1.5;          // what its clips grip
spring = [10, 25];           // outside diameter, free length
tcs34725 = [20.32, 20.32];   // the colour sensors' boards, as they stand in her mouth
opt4048 = [17.78, 25.4];
sensor_board = 1.6;
sensor_parts = 3;            // in front of the board
led = 5;
usb_plug = [12, 8];          // a stout micro-USB plug's moulding
screw_length = 16;           // M3, countersunk
clamp_screw_length = 10;
cover_screw_length = 6;      // M3, pan head
small_screw_length = 8;      // M2, pan head
nut = [5.5, 2.4];            // across flats, height

/* [Kennel] */
floor_thickness = 3.5;
bay_wall = 2.4;
bay_ceiling = 2;
roof_slope = [8, 11];  // across, up
roof_thickness = 4;
rib = [2.6, 14];       // under her back: width, and depth from the roof's top
eave = 3;
cover = [66, 15, 2];   // over the USB opening; long, so that it is no small part
dog_scale = 0.85;

/* [Her back] */
back = [26, 36];
back_y = 19;
back_top = 36;        // above the roof
back_slack = 0.5;     // above the stem, so that no print error can hold the switch down
switch_push = 3.05;   // at the stop: it has closed by 2.6, and may bottom out at 3.5
spring_preload = 4;
flange = 2;

/* [Pieces] */
bone_length = 60;     // under about 55 it is a small part
bone_thickness = 8.4;
paint_depth = 0.6;    // of the hollow under a bone
nose = 11;            // a puppy's muzzle, where it meets the top of a bone
nose_taper = 7;       // degrees a side: shallow enough to grip
nose_depth = 5;       // how far it goes in
nose_play = 1.6;      // deeper or shallower, which takes up the printer's error
nose_up = 30;         // degrees: he looks up, so that his muzzle prints without support

/* [Hidden] */
tiny = 0.01;
post = 10;
inside = [board.x + 2, board.y + 22];
outside = inside + 2 * [wall, wall];
bevel = 2.4;  // of the door's edges
lip = 2.6;  // the door hooks under this
bay = holder + [2, 1 + lip, 1.5];  // its ceiling is a bridge, and may sag
bay_top = floor_thickness + bay.z + bay_ceiling;
board_y = 1;
board_z = bay_top + board_legs + 0.5;
wall_height = 49.5;
roof_z = wall_height + roof_slope.y;
usb_z = board_z + board.z + usb_height;

board_posts = [for (x = [-1, 1], y = [-1, 1]) [x * board_holes.x / 2, board_y + y * board_holes.y / 2]];
corner_posts = [for (x = [-1, 1], y = [-1, 1]) [x * (inside.x - post + 1), y * (inside.y - post + 1)] / 2];
door_screw_y = -bay.y / 2 - 8;
door_nut_z = floor_thickness + 8;  // above the lock nut that keeps the screw on the door

cover_x = -outside.x / 2 - eave - 0.2;  // its inner face
cover_screws = [-20, 20];

// The simple toy. Its Pico's socket is where the carrier's is, so that one opening serves both.
socket = [7.5, 2.6, 1.3];  // micro-USB: width, height, and how far it overhangs the Pico
pico_at = [-board.x / 2 + socket.z + pico.x / 2, board_y + usb_y, usb_z - socket.y / 2 - pico.z];
pico_posts = [for (x = [-1, 1], y = [-1, 1]) [pico_at.x + x * pico_holes.x / 2, pico_at.y + y * pico_holes.y / 2]];
slide_at = [14, 39.5, 6.5];  // the face of its plate
slide_roof = 1.5;            // between its plate and the hollow under the floor
saddle = [7, 7, 8];          // what is tied to one lies along its x
// Each is x, y and a turn.
fuse_saddle = [26, 21, 0];
diode_saddle = [-16, 21, 0];
transistor_saddle = [27, 1, 90];
r3_saddles = [[26 - r3_ties, -21, 0], [26, -21, 0]];
wires_saddle = [-24, -21, 90];
saddles = concat([fuse_saddle, diode_saddle, transistor_saddle, wires_saddle], r3_saddles);

speaker_y = -inside.y / 2 + 2;  // its face
speaker_z = floor_thickness + speaker[0] / 2 + 2.5;
clamp_screw_x = speaker[0] / 2 + 3.5;
lamp_z = wall_height + 3.5;

back_travel = back_slack + switch_push;
switch_y = back_y + 4.5;
spring_y = back_y - 10;
dog_screws = [[0, -15], [-20, 27], [20, 27]];

sensor_y = -39;  // its face
sensor_z = 14;   // its centre, above the roof
