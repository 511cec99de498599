// Looks into a running MicroPython, as a debugger would: what it prints, its entropy and its heap.
// A UF2 has no symbols, so the program SURVEY in image.py is run first, and shows where things are.
"use strict";

const { BasePeripheral } = require("rp2350js");

const MAILBOX = 0x40fc0; // the page at which it leaves its four words
const SURVEY_US = 5e6;
const RAM = 0x20000000;
const [BLOCK_BYTES, HEAD, TAIL, MARK] = [16, 1, 2, 3]; // py/gc.c
const WEIGH_CYCLES = 500_000;

const registers = (core) => core.registers ?? core.regs.r;

// sys.stdout.buffer.write hands its bytes to mp_hal_stdout_tx_strn, through which all output goes.
function findLandmarks(machine) {
  const { chip } = machine;
  const words = [];
  let [found, lastPc] = [null, 0];
  const mailbox = (chip.peripherals[MAILBOX] = new BasePeripheral(chip, "mailbox"));
  mailbox.writeUint32 = (_, word) => (machine.tracing = words.push(word >>> 0) === 4);
  machine.onBreakpoint = (core, pc) => {
    const [urandom, printException, text, length] = words;
    const [r0, r1] = registers(core);
    if (r0 === text && r1 === length && (pc < lastPc || pc > lastPc + 4)) {
      found = { print: pc, urandom: urandom & ~1, printException: printException & ~1 };
      machine.tracing = false;
      machine.tell("found");
    }
    lastPc = pc;
  };
  while (!found && machine.nowUs() < SURVEY_US) {
    machine.news.length = 0;
    machine.run(SURVEY_US);
  }
  machine.news.length = 0;
  if (!found) throw new Error("this build of MicroPython does not run main.py");
  return { ...found, heap: findHeap(chip) };
}

// Returns the first fields of mp_state_mem_area_t (py/mpstate.h), known by how they fit each other.
function findHeap(chip) {
  const ram = new Uint32Array(chip.sram.buffer);
  for (let at = 0; at < ram.length - 6; at++) {
    const [table, tableBytes] = ram.subarray(at, at + 2);
    for (const [start, end] of [3, 4].map((n) => ram.subarray(at + n, at + n + 2))) {
      if (table > RAM && start > table && tableBytes && end - start === 4 * BLOCK_BYTES * tableBytes) {
        return { table, start, end };
      }
    }
  }
  return null;
}

function watchMicroPython(machine, landmarks) {
  const { chip, breakpoints } = machine;
  const PRINTING_EXCEPTION = 1;
  breakpoints.splice(0, 3, landmarks.print, landmarks.urandom, landmarks.printException);
  machine.onBreakpoint = (core, pc) => {
    const r = registers(core);
    if (pc === landmarks.print) {
      const text = Uint8Array.from({ length: r[1] }, (_, n) => chip.readUint8(r[0] + n));
      machine.tell("print", Buffer.from(text).toString("hex"));
    } else if (pc === landmarks.printException) {
      if (r[0] === PRINTING_EXCEPTION) machine.tell("caught"); // with no file to print it to
    } else if (pc === landmarks.urandom) {
      breakpoints[1] = r[14] & ~1;
    } else {
      breakpoints[1] = landmarks.urandom;
      replaceBytes(machine, r[0]);
    }
  };
  if (landmarks.heap) watchHeap(machine, landmarks.heap);
}

// os.urandom is returning this mp_obj_str_t (py/objstr.h). The bench's seed gives its contents.
function replaceBytes(machine, object) {
  const { chip } = machine;
  const [count, data] = [8, 12].map((field) => chip.readUint32(object + field));
  if (object < RAM || data < RAM) return; // a constant, such as b""
  machine.ask("entropy", count).forEach((byte, n) => chip.writeUint8(data + n, byte));
  chip.writeUint32(object + 4, 0); // its hash, which is then worked out afresh
}

function watchHeap(machine, heap) {
  const [core] = machine.chip.core;
  let [peak, weighedAt] = [0, 0];
  const alarm = machine.clock.createAlarm(() => {
    alarm.schedule(1e6);
    if (core.cycles - weighedAt < WEIGH_CYCLES || !machine.usb.started) return;
    weighedAt = core.cycles;
    const bytes = liveBytes(machine.chip, heap);
    if (bytes > peak) machine.tell("heap", (peak = bytes));
  });
  alarm.schedule(0);
}

// What a collection would leave now. It marks as gc.c does, but changes nothing on the chip.
function liveBytes(chip, { table, start, end }) {
  const ram = new Uint32Array(chip.sram.buffer);
  const kind = (block) => (chip.sram[table - RAM + (block >> 2)] >> (2 * (block & 3))) & 3;
  const seen = new Uint8Array((end - start) / BLOCK_BYTES);
  const spans = [[RAM, table], [registers(chip.core[0])[13], RAM + chip.sram.length]];
  let blocks = 0;
  while (spans.length) {
    const [from, to] = spans.pop();
    for (let at = (from - RAM) >> 2; at < (to - RAM) >> 2; at++) {
      const word = ram[at];
      if (word < start || word >= end || word % BLOCK_BYTES) continue;
      const block = (word - start) / BLOCK_BYTES;
      if (seen[block] || (kind(block) !== HEAD && kind(block) !== MARK)) continue;
      seen[block] = 1;
      let length = 1;
      while (kind(block + length) === TAIL) length++;
      blocks += length;
      spans.push([word, word + length * BLOCK_BYTES]);
    }
  }
  return blocks * BLOCK_BYTES;
}

module.exports = { findLandmarks, watchMicroPython };
