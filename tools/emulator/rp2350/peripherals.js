// Where the peripherals of rp2350js 2.0.1 depart from the RP2350's in ways that matter to the dog.
// The files cited are pico-sdk 2.2.0's; those in regs/ are the datasheet's register lists.
"use strict";

const { createHash } = require("node:crypto");

const [IO_BANK0, PLL_SYS, ROSC, TRNG] = [0x40028, 0x40050, 0x400e8, 0x400f0];

function correctPeripherals(chip, seed) {
  followPll(chip);
  paceDma(chip);
  decodePinInterrupts(chip);
  seedRandomBits(chip, seed);
  slowWatchdog(chip);
  for (const slice of chip.pwm.channels) skipSilentPeriods(chip, slice);
}

function afterWrite(peripheral, listener) {
  const write = peripheral.writeUint32.bind(peripheral);
  peripheral.writeUint32 = (offset, value) => {
    write(offset, value);
    listener(offset, value);
  };
}

// pll_init() writes PRIM last, and clk_sys then runs from the PLL (pll.c, runtime_init_clocks.c).
// rp2350js stays at 125 MHz, where a Pico 2 runs at 150.
function followPll(chip) {
  const PRIM = 0x0c;
  const pll = chip.peripherals[PLL_SYS];
  afterWrite(pll, (offset) => {
    if (offset === PRIM && chip.clkSys !== pll.foutpostdiv) {
      if (!Number.isFinite(pll.foutpostdiv)) throw new Error("a stray write broke the system PLL");
      chip.clkSys = pll.foutpostdiv;
      for (const slice of chip.pwm.channels) slice.timer.frequency = chip.clkSys;
    }
  });
}

// A pacing timer asks for X/Y transfers a clock (regs/dma.h, TIMER0). rp2350js inverts that.
function paceDma(chip) {
  const [TREQ_TIMER0, TREQ_TIMER3, TIMER0] = [59, 62, 0x440];
  chip.dma.getTimer = (treq) => {
    if (treq < TREQ_TIMER0 || treq > TREQ_TIMER3) return 0;
    const timer = chip.dma.readUint32(TIMER0 + 4 * (treq - TREQ_TIMER0));
    const [x, y] = [timer >>> 16, timer & 0xffff];
    return x && ((y / x) * 1e6) / chip.clkSys;
  };
}

// INTR, PROC0_INTE, PROC0_INTF and PROC0_INTS follow one another from 0x230, each as six words of
// eight pins (regs/io_bank0.h). rp2350js works out neither the register nor the pins rightly.
function decodePinInterrupts(chip) {
  const [INTR0, PROC1_INTE0, WORDS] = [0x230, 0x290, 6];
  const registers = [
    { read: (pin) => pin.irqStatus, write: (pin, _, raw) => pin.updateIRQValue(raw) },
    { read: (pin) => pin.irqEnableMask, write: (pin, bits) => (pin.irqEnableMask = bits) },
    { read: (pin) => pin.irqForceMask, write: (pin, bits) => (pin.irqForceMask = bits) },
    { read: (pin) => (pin.irqStatus & pin.irqEnableMask) | pin.irqForceMask, write: () => {} },
  ];
  const decode = (offset) => {
    const word = (offset - INTR0) / 4;
    const first = 8 * (word % WORDS);
    return [registers[Math.floor(word / WORDS)], chip.gpio.slice(first, first + 8)];
  };
  const io = chip.peripherals[IO_BANK0];
  const [read, write] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
  io.readUint32 = (offset) => {
    if (offset < INTR0 || offset >= PROC1_INTE0) return read(offset);
    const [register, pins] = decode(offset);
    return pins.reduce((word, pin, n) => word | (register.read(pin) << (4 * n)), 0) >>> 0;
  };
  io.writeUint32 = (offset, value) => {
    if (offset < INTR0 || offset >= PROC1_INTE0) return write(offset, value);
    const [register, pins] = decode(offset);
    const nibble = (word, n) => (word >> (4 * n)) & 0xf;
    pins.forEach((pin, n) => register.write(pin, nibble(value, n), nibble(io.rawWriteValue, n)));
    chip.updateIOInterrupt();
  };
}

// os.urandom draws on RANDOMBIT (regs/rosc.h), or on the TRNG from MicroPython 1.28. In rp2350js
// the first is always 1 and the second has a fixed seed, so every game would be alike.
function seedRandomBits(chip, seed) {
  const RANDOMBIT = 0x20;
  let draws = 0;
  const word = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32LE();
  const rosc = chip.peripherals[ROSC];
  const read = rosc.readUint32.bind(rosc);
  rosc.readUint32 = (offset) => (offset === RANDOMBIT ? word() & 1 : read(offset));
  chip.peripherals[TRNG].nextWord = word;
}

// Only the RP2040's watchdog counts twice a microsecond (watchdog.c, WATCHDOG_XFACTOR).
function slowWatchdog(chip) {
  chip.watchdog.timer.frequency = 1e6;
}

// Only for speed: a slice that compares with 0 stays low, so its periods need no events.
function skipSilentPeriods(chip, slice) {
  const [CC, PATIENCE_NS] = [0x0c, 1e6];
  const follow = (closely) => {
    slice.alarmA.enable = slice.alarmB.enable = slice.alarmBottom.enable = closely;
  };
  const rest = chip.clock.createAlarm(() => {
    if (slice.cc || slice.ccUpdated) rest.schedule(PATIENCE_NS);
    else follow(false);
  });
  const write = slice.writeRegister.bind(slice);
  slice.writeRegister = (offset, value) => {
    write(offset, value);
    if (offset === CC && value && !slice.alarmBottom.enable) {
      rest.schedule(PATIENCE_NS);
      follow(true);
    }
  };
  follow(false);
}

module.exports = { afterWrite, correctPeripherals };
