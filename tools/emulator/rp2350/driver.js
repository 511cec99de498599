// The other half of chip.py. Each line of input is a JSON list: a request and its arguments.
"use strict";

const readline = require("node:readline");
const { GPIOPinState, RP2350, USBCDC } = require("rp2350js");
const { fitFlash } = require("./flash");
const { afterWrite, correctPeripherals } = require("./peripherals");
const { correctProcessor, wakeIfPending } = require("./processor");

const CLOCKS = 0x40010;
const SLEEP_EN0 = 0xb4; // lightsleep clears it to stop the clocks, and restores it on waking
const PADS_BANK0 = 0x40038;

const chip = new RP2350({ coreArch: "arm" });
const { clock } = chip;
const edgesMs = {};
const printed = [];
const driven = new Map(); // by GPIO
let mainMs = 0;
let serial;

function stop(why) {
  throw new Error(why);
}

function probe(name) {
  const edges = (edgesMs[name] = []);
  let wasHigh = false;
  return (high) => {
    if (high !== wasHigh) edges.push(clock.nanos / 1e6);
    wasHigh = high;
  };
}

// rp2350js leaves it to its user to apply a pin's pull-up.
function settle(pin) {
  const high = driven.get(pin.index) ?? pin.pullupEnabled;
  if (high !== pin.rawInputValue) pin.setInputValue(high);
}

function start(pages, probes, adc, computer, seed) {
  const ignore = () => {};
  chip.logger = { debug: ignore, info: ignore, warn: ignore, error: (_, why) => stop(why) };
  chip.armCore0.onBreak = () => stop("MicroPython panicked");
  chip.watchdog.onWatchdogTrigger = () => stop("the watchdog reset the chip");
  correctProcessor(chip);
  correctPeripherals(chip, seed);
  fitFlash(chip);
  for (const [offset, page] of pages) chip.flash.set(Buffer.from(page, "hex"), offset);
  Object.assign(chip.adc.channelValues, adc);

  for (const [name, gpio] of Object.entries(probes)) {
    const note = probe(name);
    chip.gpio[gpio].addListener((state) => note(state === GPIOPinState.High));
  }
  const noteSleep = probe("asleep");
  afterWrite(chip.peripherals[CLOCKS], (offset, value) => {
    if (offset === SLEEP_EN0) noteSleep(!value);
  });
  afterWrite(chip.peripherals[PADS_BANK0], () => chip.gpio.forEach(settle));
  if (computer) {
    serial = new USBCDC(chip.usbCtrl);
    serial.onSerialData = (bytes) => printed.push(...bytes);
  } else {
    chip.usbCtrl.onUSBEnabled = () => (mainMs = clock.nanos / 1e6);
  }
}

// In place of chip.step(), which takes every idle cycle singly and steps the unused PIO blocks.
function runUntil(endNanos) {
  const [core0, core1] = chip.core;
  while (clock.nanos < endNanos) {
    if (!core1.waiting) {
      chip.currentCore = 1;
      core1.executeInstruction();
      chip.currentCore = 0;
    }
    if (core0.waiting) wakeIfPending(core0);
    if (core0.waiting && core1.waiting) {
      clock.tick(Math.min(clock.nextAlarm?.nanos ?? Infinity, endNanos) - clock.nanos);
    } else {
      clock.tick((core0.executeInstruction() * 1e9) / chip.clkSys);
    }
  }
}

// Returns what has happened since the last call.
function run(ms) {
  let stopped;
  try {
    runUntil(clock.nanos + ms * 1e6);
  } catch (error) {
    stopped = error.message;
  }
  return {
    stopped,
    mainMs,
    nowMs: clock.nanos / 1e6,
    clockHz: chip.clkSys,
    console: printed.splice(0),
    edgesMs: Object.fromEntries(Object.entries(edgesMs).map(([name, ms]) => [name, ms.splice(0)])),
  };
}

function drive(gpio, high) {
  driven.set(gpio, high);
  settle(chip.gpio[gpio]);
}

function type(keys) {
  for (const key of keys) serial.sendSerialByte(key);
}

const requests = { start, run, drive, type };
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...args] = JSON.parse(line);
  console.log(JSON.stringify(requests[name](...args) ?? null));
});
