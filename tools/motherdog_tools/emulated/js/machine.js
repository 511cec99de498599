// One power-up of an RP2040 or RP2350. Its news is a list of [microseconds, kind, ...details].
"use strict";

const { RP2040, RP2350 } = require("rp2350js");
const { fitFlash } = require("./flash");
const { I2c } = require("./i2c");
const { watchMicroPython } = require("./micropython");
const { afterWrite, correctPeripherals } = require("./peripherals");
const { Pins } = require("./pins");
const { clockPio } = require("./pio");
const { correctProcessor } = require("./processor");
const { joinSerial } = require("./serial");
const { Usb } = require("./usb");

// Each peripheral's page, and offsets within them, from pico-sdk's addressmap.h and regs/.
const LAYOUTS = {
  RP2040: {
    ...{ psm: 0x40010, io: 0x40014, ioQspi: 0x40018, pads: 0x4001c, xosc: 0x40024 },
    ...{ pll: 0x40028, watchdog: 0x40058, rosc: 0x40060, pwm: 0x40050, clocks: 0x40008 },
    ...{ proc1: 1 << 16, dormantWake: 0x160, randomBit: 0x1c, dmaTimer: 0x420, treqPwm: 24 },
  },
  RP2350: {
    ...{ psm: 0x40018, io: 0x40028, ioQspi: 0x40030, pads: 0x40038, xosc: 0x40048 },
    ...{ pll: 0x40050, watchdog: 0x400d8, rosc: 0x400e8, pwm: 0x400a8, clocks: 0x40010 },
    ...{ proc1: 1 << 24, dormantWake: 0x2d8, randomBit: 0x20, dmaTimer: 0x440, treqPwm: 32 },
  },
};
const FLASH_START = 0x10000000;
const [ROSC_CTRL, ROSC_DISABLE] = [0, 0xd1e << 12];
const [XOSC_DORMANT, COMA] = [8, 0x636f6d61];
const WATCHDOG_FORCED = 2;

class Machine {
  constructor(board, flash, options, ask) {
    this.rp2350 = board.name === "RP2350";
    this.layout = LAYOUTS[board.name];
    const chip = (this.chip = this.rp2350 ? new RP2350({ coreArch: "arm" }) : new RP2040());
    this.clock = chip.clock;
    this.ask = ask;
    this.news = [];
    this.originNs = 1000 * (options.nowUs ?? 0); // the bench's time when the chip's clock read 0
    this.endNs = 0;
    this.asleep = this.dormant = this.spiAnswers = this.tracing = false;
    this.breakpoints = [-1, -1, -1]; // `onBreakpoint` is called before each of them runs

    const ignore = () => {};
    const stop = (why) => {
      throw new Error(why);
    };
    chip.logger = { debug: ignore, info: ignore, warn: ignore, error: (_, why) => stop(why) };
    for (const core of chip.core) core.onBreak = () => stop("MicroPython panicked");
    this.watchdog = this.peripheral("watchdog");
    this.watchdog.onWatchdogTrigger = () =>
      this.tell("reset", this.watchdog.reason === WATCHDOG_FORCED);
    this.wakeIfPending = correctProcessor(this);
    correctPeripherals(this, `${board.seed} ${board.starts++}`);
    fitFlash(this, flash);
    this.pins = new Pins(this);
    this.i2c = new I2c(this);
    this.usb = new Usb(this);
    joinSerial(this);
    clockPio(this, options.i2sGpio);
    this.watchSleep();
    if (board.landmarks) watchMicroPython(this, board.landmarks);
    if (!this.rp2350) chip.core[0].PC = FLASH_START; // its ROM would only copy this to RAM first
  }

  peripheral(name) {
    return this.chip.peripherals[this.layout[name]];
  }

  nowUs() {
    return Math.floor((this.originNs + this.clock.nanos) / 1000);
  }

  // Any news ends the run, since the bench may answer it.
  tell(...item) {
    this.tellAt(this.nowUs(), ...item);
  }

  tellAt(...item) {
    this.news.push(item);
    this.endNs = 0;
  }

  keepWatchdogOf(before) {
    this.watchdog.scratchData.set(before.watchdog.scratchData);
    this.watchdog.reason = before.watchdog.reason;
  }

  // lightsleep stops the ring oscillator, and for dormant sleep the crystal (ports/rp2/modmachine.c).
  watchSleep() {
    afterWrite(this.peripheral("rosc"), (offset, value) => {
      if (offset !== ROSC_CTRL || this.asleep === (value === ROSC_DISABLE)) return;
      this.asleep = !this.asleep;
      this.tell("sleep", this.asleep);
      this.pins.showAll();
    });
    afterWrite(this.peripheral("xosc"), (offset, value) => {
      if (offset !== XOSC_DORMANT || value !== COMA) return;
      this.dormant = true;
      this.tell("dormant");
    });
  }

  run(untilUs) {
    this.endNs = 1000 * untilUs - this.originNs;
    this.dormant &&= !this.pins.wakesFromDormant();
    if (this.dormant) this.originNs += Math.max(0, this.endNs - this.clock.nanos);
    else if (!this.news.length) this.execute();
  }

  // In place of chip.step(), which takes every idle cycle singly.
  execute() {
    const { chip, clock, breakpoints } = this;
    const [core0, core1] = chip.core;
    let owed = 0; // the cycles by which the second core lags
    const step = (core) => {
      const pc = core.PC & ~1;
      if (pc === breakpoints[0] || pc === breakpoints[1] || pc === breakpoints[2] || this.tracing) {
        // An interrupt that is due comes first, and would bring the core here a second time.
        if (core.interruptsUpdated && core.checkForInterrupts()) return 1;
        this.onBreakpoint(core, pc);
      }
      return core.executeInstruction();
    };
    while (clock.nanos < this.endNs) {
      if (core0.waiting) this.wakeIfPending(core0);
      if (core0.waiting && core1.waiting) {
        clock.tick(Math.min(clock.nextAlarm?.nanos ?? Infinity, this.endNs) - clock.nanos);
        continue;
      }
      const cycles = core0.waiting ? 1 : step(core0);
      if (!core1.waiting) {
        chip.currentCore = 1;
        for (owed += cycles; owed > 0 && !core1.waiting; ) owed -= step(core1);
        chip.currentCore = 0;
      }
      clock.tick((cycles * 1e9) / chip.clkSys);
    }
  }
}

module.exports = { Machine };
