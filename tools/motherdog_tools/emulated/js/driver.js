// The other half of node.py. Each line of input is a list of orders, which gets one line of news.
// Before that may come questions, each of which waits for a line with its answer.
"use strict";

const fs = require("node:fs");
const { Machine } = require("./machine");
const { findLandmarks } = require("./micropython");

const chunk = Buffer.alloc(1 << 16);

function readLine() {
  let text = "";
  while (!text.endsWith("\n")) {
    const count = fs.readSync(0, chunk);
    if (!count) process.exit();
    text += chunk.toString("latin1", 0, count);
  }
  return JSON.parse(text);
}

function writeLine(message) {
  const bytes = Buffer.from(JSON.stringify(message) + "\n");
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
}

const flash = Buffer.alloc(16 << 20, 0xff);
let board; // the chip's name, the seed, and what has been learnt of its MicroPython
let machine;

const report = () => ({ nowUs: machine?.nowUs(), news: machine?.news.splice(0) });

function ask(...question) {
  writeLine({ ...report(), question });
  return readLine();
}

const orders = {
  load(name, seed) {
    board = { name, seed, starts: 0 };
  },
  program(pages) {
    flash.fill(0xff);
    for (const [offset, page] of pages) flash.write(page, offset, "hex");
  },
  survey() {
    machine = new Machine(board, flash, {}, () => 0);
    board.landmarks = findLandmarks(machine);
  },
  powerOn(options) {
    const before = machine;
    machine = new Machine(board, flash, options, ask);
    if (options.wasReset) machine.keepWatchdogOf(before);
  },
  run: (untilUs) => machine.run(untilUs),
  drive: (gpio, level) => machine.pins.drive(gpio, level),
  buses(i2cWires, spiAnswers) {
    machine.i2c.attach(i2cWires);
    machine.spiAnswers = spiAnswers;
  },
  receive: (number, byte) => machine.chip.uart[number].feedByte(byte),
  computer: (attached, suspended) => machine.usb.plug(attached, suspended),
  type: (hex) => machine.usb.type(Buffer.from(hex, "hex")),
};

for (;;) {
  let stopped;
  try {
    for (const [name, ...args] of readLine()) orders[name](...args);
  } catch (error) {
    stopped = error.message;
  }
  writeLine({ ...report(), stopped });
}
