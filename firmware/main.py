"""Mother Dog: MicroPython runs this file at power-up."""
# To change her, edit settings.txt, add parts in extras.py, or start at lib/motherdog/dog.py.
# No dog.py there? Run: mother-dog flash --source

from motherdog.pico.wiring import wire

loop = wire()
if __name__ == "__main__":
    loop.run()
