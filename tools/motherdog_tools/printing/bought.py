"""The sizes of the bought parts that go in both the printed kennel and the box.

`make hardware` hands each constant to the kennel's drawings, in lower case and without its unit.
"""

HOLDER_MM = (58, 48, 17)  # The size includes the cells.
SPEAKER_MM = (40, 1.3)  # The rim of a Visaton K 40 has this diameter and thickness.
SPEAKER_BASKET_MM = (36, 3)  # The basket lies behind the rim.

PICO_MM = (51, 21, 1)
PICO_HOLES_MM = (47, 11.4)

SLIDE_PLATE_MM = (19.5, 5.8, 0.5)  # The slide switch is an SS12F15.
SLIDE_BODY_MM = (10.5, 5.8, 10)  # The size includes the legs.
SLIDE_SLOT_MM = (7, 3.6)  # The slot lets the knob travel from end to end.
SLIDE_HOLES_MM = 15

R3_TIES_MM = 30  # R3 can get hot, so it hangs in the air between two ties this far apart.
