// Where the peripherals of rp2350js 2.0.1 depart from the chips' in ways that matter to the dog.
// The files cited are pico-sdk 2.2.0's; those in regs/ are the datasheets' register lists.
"use strict";

const { createHash } = require("node:crypto");
const { RP2350PLL } = require("rp2350js/peripherals/pll_rp2350");

function correctPeripherals(machine, seed) {
  followPll(machine);
  paceDma(machine);
  seedRandomBits(machine, seed);
  resetSecondCore(machine);
  if (machine.rp2350) {
    decodePinInterrupts(machine);
    moveSysTick(machine.chip.ppb);
    machine.watchdog.timer.frequency = 1e6; // only the RP2040's counts twice (watchdog.c)
  }
  for (const slice of machine.chip.pwm.channels) {
    slice.alarmA.enable = slice.alarmB.enable = slice.alarmBottom.enable = false; // see pins.js
  }
}

function afterWrite(peripheral, listener) {
  const write = peripheral.writeUint32.bind(peripheral);
  peripheral.writeUint32 = (offset, value) => {
    write(offset, value);
    listener(offset, value);
  };
}

// pll_init() writes PRIM last, and clk_sys then runs from the PLL (pll.c, runtime_init_clocks.c).
// rp2350js stays at 125 MHz, where a Pico 2 runs at 150. Both chips have the same PLL.
function followPll({ chip, layout }) {
  const PRIM = 0x0c;
  const pll = (chip.peripherals[layout.pll] = new RP2350PLL(chip, "PLL_SYS"));
  afterWrite(pll, (offset) => {
    if (offset === PRIM && chip.clkSys !== pll.foutpostdiv) {
      if (!Number.isFinite(pll.foutpostdiv)) throw new Error("a stray write broke the system PLL");
      chip.clkSys = pll.foutpostdiv;
      (chip.ppb.systickTimer ?? chip.core[0].ppb().systickTimer).frequency = chip.clkSys;
    }
  });
}

// A pacing timer asks for X/Y transfers a clock (regs/dma.h, TIMER0). rp2350js inverts that.
function paceDma({ chip, layout }) {
  const [TREQ_TIMER0, TREQ_TIMER3] = [59, 62];
  chip.dma.getTimer = (treq) => {
    const slice = chip.pwm.channels[treq - layout.treqPwm];
    if (slice) return ((slice.top + 1) * slice.timer.prescaler * 1e6) / chip.clkSys;
    if (treq < TREQ_TIMER0 || treq > TREQ_TIMER3) return 0;
    const timer = chip.dma.readUint32(layout.dmaTimer + 4 * (treq - TREQ_TIMER0));
    const [x, y] = [timer >>> 16, timer & 0xffff];
    return x && ((y / x) * 1e6) / chip.clkSys;
  };
}

// INTR, PROC0_INTE, PROC0_INTF and PROC0_INTS follow one another from 0x230, each as six words of
// eight pins (regs/io_bank0.h). rp2350js works out neither the register nor the pins rightly.
function decodePinInterrupts(machine) {
  const { chip } = machine;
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
  const io = machine.peripheral("io");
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

// SysTick's four registers start at 0xe010 (regs/m33.h), and in rp2350js 16 bytes later.
// machine.bitstream times a NeoPixel's bits with it.
function moveSysTick(ppb) {
  for (const name of ["readUint32ViaCore", "writeUint32ViaCore"]) {
    const access = ppb[name].bind(ppb);
    ppb[name] = (offset, ...rest) => access(offset >> 4 === 0xe01 ? offset + 16 : offset, ...rest);
  }
}

// MicroPython draws on RANDOMBIT (regs/rosc.h) and the RP2350's TRNG. In rp2350js the first is
// always 1 and the second has a fixed seed.
function seedRandomBits(machine, seed) {
  const TRNG = 0x400f0;
  let draws = 0;
  const word = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32LE();
  const rosc = machine.peripheral("rosc");
  const read = rosc.readUint32.bind(rosc);
  rosc.readUint32 = (offset) => (offset === machine.layout.randomBit ? word() & 1 : read(offset));
  if (machine.rp2350) machine.chip.peripherals[TRNG].nextWord = word;
}

// _thread first switches the second core off and on again (pico_multicore/multicore.c).
function resetSecondCore(machine) {
  const FRCE_OFF = 4;
  const [psm, core] = [machine.peripheral("psm"), machine.chip.core[1]];
  const read = psm.readUint32.bind(psm);
  let off = 0;
  psm.readUint32 = (offset) => (offset === FRCE_OFF ? off : read(offset));
  afterWrite(psm, (offset, value) => {
    if (offset !== FRCE_OFF) return;
    if ((off ^ value) & machine.layout.proc1) {
      if (machine.rp2350) core.ppb().vtor = 0;
      else core.VTOR = 0;
      core.reset();
      core.waiting = !!(value & machine.layout.proc1);
    }
    off = value;
  });
}

module.exports = { afterWrite, correctPeripherals };
