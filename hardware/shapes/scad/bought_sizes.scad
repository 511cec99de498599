// Generated from tools/motherdog_tools/printing/bought.py.
holder = [58, 48, 17];
speaker = [40, 1.3];
speaker_basket = [36, 3];
pico = [51, 21, 1];
pico_holes = [47, 11.4];
slide_plate = [19.5, 5.8, 0.5];
slide_body = [10.5, 5.8, 10];
slide_slot = [7, 3.6];
slide_holes = 15;
r3_ties = 30;
