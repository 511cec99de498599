"""What she makes of the colour sensor's counts. It is loaded only once a sensor has answered."""
