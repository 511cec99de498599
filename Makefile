# Every target makes the .venv that it needs. `make help` lists them.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
STUBS := $(VENV)/rp2-stubs

# The exact version of each library. `make LOCK=` takes the newest that pyproject.toml allows.
LOCK := constraints.txt
LOCKED_EXTRAS := bench hardware
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(LOCK:%=--constraint %)

# These lean on a library, or on Python's own insides.
LIBRARY_TESTS := printing $(patsubst %,sound/test_%.py,finder import recording timeline words) \
	$(patsubst %,sim/test_%.py,command fuzz) sim/output/test_vcd.py flashing/test_flash.py \
	flashing/uf2/test_merge.py image/test_contents.py virtual/test_mistakes.py

# These need ngspice and OpenSCAD, a browser, and fresh installs: each has a target of its own.
APART := hardware page packaging

.PHONY: run test test-libraries bench lint flash emulate release site hardware sounds words package-json lock help clean $(APART:%=test-%)

run: $(VENV)/.all  ## bark on a virtual Pico, into build/barks.wav and build/timeline.png
	@mkdir -p build
	$(BIN)/mother-dog sim --presses 6 --seed 1 --wav build/barks.wav --plot build/timeline.png

test: $(VENV)/.dev $(STUBS)  ## the tests, on CPython and MicroPython, and the drivers' types
	$(BIN)/python -m motherdog_tools.host.micropython
	MYPYPATH=$(STUBS) $(BIN)/mypy --config-file firmware/mypy.ini
	$(BIN)/pytest -q -n auto $(APART:%=--ignore=host_tests/%)

test-libraries: $(VENV)/.dev  ## only the tests that another Python or library may break
	$(BIN)/python -m motherdog_tools.host.micropython
	$(BIN)/pytest -q $(LIBRARY_TESTS:%=host_tests/%)

test-hardware: $(VENV)/.hardware  ## the circuit in ngspice, and the printed parts' fit
test-page: $(VENV)/.dev  ## the web page; BROWSERS="firefox webkit" runs every test in those
test-page: export MOTHER_DOG_BROWSERS = $(BROWSERS)
test-page: export PYTEST_ADDOPTS += -n 2
test-packaging: $(VENV)/.dev  ## installs from the wheel and from git, and builds a release twice
$(APART:%=test-%):
	$(BIN)/pytest -q host_tests/$(@:test-%=%)

lint: $(VENV)/.hardware $(VENV)/.bench  ## ruff on all code, mypy on the source, and the layers of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=. $(BIN)/lint-imports

bench: $(VENV)/.bench  ## every figure beside its target; PARTS="toy power" picks some, and UF2=FILE adds the emulator's speed
	UF2="$(UF2)" $(BIN)/python -m dev.figures $(PARTS)

flash: $(VENV)/.all  ## put her on the Pico that is plugged in; ARGS="--voice big" adds options
	$(BIN)/mother-dog flash $(ARGS)

emulate: $(VENV)/.emulator  ## boot her on an emulated Pico or Pico 2: make emulate UF2=FILE
	@test -n "$(UF2)" || { echo "Name MicroPython's file for the Pico or Pico 2: make emulate UF2=FILE"; exit 2; }
	$(BIN)/python -m dev.emulator "$(UF2)"

release: $(VENV)/.release  ## everything that a family downloads, into dist/
	$(BIN)/python -m dev.release $(if $(TAG),--tag "$(TAG)")

site: $(VENV)/.all  ## the page for hosting, into build/site
	$(BIN)/mother-dog page --hosted --out build/site

hardware: $(VENV)/.hardware  ## regenerate the circuit's files, the meshes and the guide's pictures
	@$(PIP) --no-deps InteractiveHtmlBom==2.12.0  # KiCad brings the wxPython that it asks for
	$(BIN)/python -m hardware

sounds: $(VENV)/.all  ## regenerate the barks and cues
	$(BIN)/python -m dev.synth.generate

words: $(VENV)/.speech  ## regenerate the spoken colours, and check them with a speech recogniser
	$(BIN)/python -m dev.synth.words
	$(BIN)/python -m dev.synth.listen

package-json: $(VENV)/.all  ## regenerate mip's list of the firmware's files
	$(BIN)/python -m motherdog_tools.flashing.mip > package.json

lock: | $(BIN)/python  ## move constraints.txt to the newest libraries that pyproject.toml allows
	@$(PIP) 'uv==0.13.*'
	$(BIN)/uv pip compile pyproject.toml $(LOCKED_EXTRAS:%=--extra %) --group stubs --upgrade \
		--universal --python-version 3.10 --no-config --no-annotate --quiet \
		--custom-compile-command "make lock" --output-file constraints.txt

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-15s %s\n", $$1, $$2 }' Makefile

clean:
	rm -rf build dist $(VENV)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || \
		{ echo "Python 3.10 or later is needed. Name yours: make PYTHON=python3.12"; exit 2; }
	$(PYTHON) -m venv $(VENV)

# One stamp for each extra in pyproject.toml.
$(VENV)/.hardware $(VENV)/.bench: $(VENV)/.dev
$(VENV)/.%: pyproject.toml $(LOCK) | $(BIN)/python
	@echo "Installing the '$*' tools into $(VENV)"
	@$(PIP) --editable '.[$*]'
	@touch $@

# Kept apart, because they replace the standard library's types.
$(STUBS): $(LOCK) | $(BIN)/python
	rm -rf $@
	$(PIP) --target $@ micropython-rp2-rpi-pico-stubs
