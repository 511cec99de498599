// Where the cores of rp2350js 2.0.1 depart from the chips' in ways that matter to the dog.
// `first` and `second` are the halves of a 32-bit instruction. Files cited are pico-sdk 2.2.0's.
"use strict";

const coprocessors = require("rp2350js/cortex-m33/coprocessor");
const thumb32 = require("rp2350js/cortex-m33/execute-thumb32");

// Returns what must be called while a core waits.
function correctProcessor(machine) {
  if (machine.rp2350) return wakeM33;
  for (const core of machine.chip.core) {
    const check = core.checkForInterrupts.bind(core);
    core.checkForInterrupts = () => !(core.waiting && core.PM) && check();
  }
  return wakeM0;
}

// ADR counts from Align(PC, 4) (Arm's pseudocode for ADR). The 32-bit forms in rp2350js count from PC itself,
// which sends a C `switch` astray.
function alignWideAdr() {
  const [ADDW_PC, SUBW_PC, TOP_IMMEDIATE_BIT] = [0xf20f, 0xf2af, 0x0400];
  const execute = thumb32.executeThumb32;
  thumb32.executeThumb32 = (core, address, first, second) => {
    const cycles = execute(core, address, first, second);
    const form = first & ~TOP_IMMEDIATE_BIT;
    if ((form === ADDW_PC || form === SUBW_PC) && !(second & 0x8000)) {
      core.regs.r[(second >> 8) & 0xf] -= address & 2;
    }
    return cycles;
  };
}

// VLDR and VSTR of a D register move two words (Arm's pseudocode), and rp2350js moves one. The SDK
// cancels an alarm with such a store (pico_time/time.c), so machine.Timer would run out of alarms.
function moveWholeDoubles() {
  const execute = thumb32.executeThumb32;
  thumb32.executeThumb32 = (core, address, first, second) => {
    if ((first & 0xff20) !== 0xed00 || (second & 0x0f00) !== 0x0b00) {
      return execute(core, address, first, second);
    }
    const [adding, loading, n] = [first & 0x80, first & 0x10, first & 0xf];
    const base = n === 15 ? (address + 4) & ~3 : core.regs.r[n];
    const start = base + (adding ? 4 : -4) * (second & 0xff);
    const words = new Uint32Array(core.regs.s.buffer, 8 * (second >> 12), 2);
    for (const word of [0, 1]) {
      if (loading) words[word] = core.chip.readUint32(start + 4 * word);
      else core.chip.writeUint32(start + 4 * word, words[word]);
    }
    return 3;
  };
}

// rp2350js lacks the FPU's rounding, choosing and multiply-accumulate instructions (Arm's pseudocode
// for VRINT, VCVTA, VSEL, VMAXNM and VMLA). Python's round() needs the first.
function completeFpu() {
  const away = (x) => Math.sign(x) * Math.round(Math.abs(x));
  const even = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
  const ROUNDINGS = [away, even, Math.ceil, Math.floor];
  const execute = thumb32.executeThumb32;
  thumb32.executeThumb32 = (core, address, first, second) => {
    if ((first & 0xef00) !== 0xee00 || (second & 0x0f10) !== 0x0a00) {
      return execute(core, address, first, second);
    }
    const { s, fpscr } = core.regs;
    const d = ((second >> 11) & 0x1e) | ((first >> 6) & 1);
    const n = s[((first & 0xf) << 1) | ((second >> 7) & 1)];
    const m = s[((second & 0xf) << 1) | ((second >> 5) & 1)];
    const [form, bit6, bit7] = [first & ~0x40, second & 0x40, second & 0x80];
    if (bit6 && (form === 0xeeb6 || (form === 0xeeb7 && !bit7))) {
      s[d] = bit7 ? Math.trunc(m) : even(m);
    } else if (bit6 && (form & ~3) === 0xfeb8) {
      s[d] = ROUNDINGS[first & 3](m);
    } else if (bit6 && (form & ~3) === 0xfebc) {
      const [least, most] = bit7 ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
      new Uint32Array(s.buffer)[d] = Math.min(most, Math.max(least, ROUNDINGS[first & 3](m)));
    } else if ((form & 0xff80) === 0xfe00) {
      const [negative, zero, , overflow] = [31, 30, 29, 28].map((bit) => (fpscr >>> bit) & 1);
      const holds = [zero, overflow, negative === overflow, !zero && negative === overflow];
      s[d] = holds[(first >> 4) & 3] ? n : m;
    } else if ((form & 0xfff0) === 0xfe80) {
      s[d] = (bit6 ? Math.min : Math.max)(...[n, m].map((x) => (isNaN(x) ? (isNaN(n) ? m : n) : x)));
    } else if ((form & 0xffe0) === 0xee00) {
      s[d] = (first & 0x10 ? -s[d] : s[d]) + Math.fround(bit6 ? -n * m : n * m);
    } else {
      return execute(core, address, first, second);
    }
    return 1;
  };
}

// The SDK drives pins through coprocessor 0, whose instructions are in hardware/gpio_coproc.h.
// rp2350js ignores MCRR and takes the fields of MCR and MRC for other things, so no pin moves.
function decodeGpioCoprocessor() {
  const SIO_BY_CRM = { 0: 0x10, 1: 0x14, 4: 0x30, 5: 0x34, 8: 0x04, 9: 0x08 }; // OUT, OE and IN
  const [PUT, XOR, SET, CLEAR] = [0x00, 0x18, 0x08, 0x10]; // from each of those (regs/sio.h)
  const ALIAS_BY_OPCODE = [PUT, XOR, SET, CLEAR];
  const execute = coprocessors.coprocessorExecute;

  coprocessors.coprocessorExecute = (core, first, second) => {
    if (second & 0x0f00) return execute(core, first, second);
    const [{ r }, { chip }] = [core.regs, core];
    const [pair, reading] = [(first & 0x0f00) === 0x0c00, first & 0x10];
    const opcode = pair ? (second >> 4) & 0xf : (first >> 5) & 0x7;
    const [t, t2] = [second >> 12, first & 0xf];
    const [register, alias] = [SIO_BY_CRM[second & 0xf], ALIAS_BY_OPCODE[opcode % 4]];
    const read = (word) => chip.sio.readUint32(register + 4 * word, core.coreIndex) >>> 0;
    const write = (how, word, bits) =>
      chip.sio.writeUint32(register + how + 4 * word, bits, core.coreIndex);
    const writePin = (how) => write(how, r[t] >> 5, 1 << (r[t] & 31));

    if (reading) {
      r[t] = read(0);
      if (pair) r[t2] = read(1);
    } else if (opcode < 4) {
      write(alias, 0, r[t]);
      if (pair) write(alias, 1, r[t2]);
    } else if (opcode === 4) {
      writePin(r[t2] & 1 ? SET : CLEAR);
    } else if (opcode < 8) {
      if (!pair || r[t2] & 1) writePin(alias);
    } else {
      write(alias, r[t2], r[t]);
    }
    return 1;
  };
}

// A pending interrupt ends WFI even while masked, and its handler waits (ARMv6-M B1.5.19).
// MicroPython's lightsleep relies on that. rp2350js's M33 sleeps for ever, and its M0 runs the
// handler at once.
function wakeM33(core) {
  const { nvicPending, nvicEnabled } = core.ppb();
  if (core.regs.primask && (nvicPending[0] & nvicEnabled[0] || nvicPending[1] & nvicEnabled[1])) {
    core.waiting = false;
  }
}

function wakeM0(core) {
  if (core.pendingInterrupts & core.enabledInterrupts && core.PM) core.waiting = false;
}

alignWideAdr();
moveWholeDoubles();
completeFpu();
decodeGpioCoprocessor();

module.exports = { correctProcessor };
