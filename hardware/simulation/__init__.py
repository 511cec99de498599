"""These experiments run the builds in ngspice, and give the manual its figures."""
