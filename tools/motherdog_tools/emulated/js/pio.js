// Runs each PIO state machine at its own rate. rp2350js steps them all at every system clock.
"use strict";

const { afterWrite } = require("./peripherals");

const STALLED_NS = 4000; // how often a state machine that waits is looked at
const I2S_CYCLES_PER_WORD = 32;
const I2S_BLOCK_FRAMES = 32;

function clockPio(machine, i2sGpio) {
  for (const pio of machine.chip.pio) {
    const alarms = pio.machines.map((sm) => {
      const [step, tap] = [stepper(sm), i2sTap(machine, sm)];
      const alarm = machine.clock.createAlarm(() => {
        alarm.scheduled = false;
        const cycleNs = (sm.clockDiv / 256) * (1e9 / machine.chip.clkSys);
        const delayNs = sm.outBase === i2sGpio ? tap(cycleNs) : step(cycleNs);
        if (sm.enabled) alarm.schedule(delayNs);
      });
      return alarm;
    });
    afterWrite(pio, () => {
      pio.checkChangedPins();
      pio.machines.forEach((sm, n) => sm.enabled && !alarms[n].scheduled && alarms[n].schedule(0));
    });
  }
}

function stepper(sm) {
  return (cycleNs) => {
    sm.curClockPhase = sm.clockDiv - 256;
    sm.step();
    sm.pio.checkChangedPins();
    return sm.waiting ? Math.max(cycleNs, STALLED_NS) : cycleNs;
  };
}

// Stands in for the state machine of MicroPython's I2S, which is too slow to run bit by bit.
// It takes each 16-bit word from the FIFO at the pace that the clock divider sets.
function i2sTap(machine, sm) {
  const left = [];
  let [words, startUs, clocked] = [0, 0, false];
  return (cycleNs) => {
    const wordNs = I2S_CYCLES_PER_WORD * cycleNs;
    const bus = [sm.outBase, Math.round(1e9 / wordNs / 2), sm.sidesetBase];
    if (clocked !== (sm.enabled && !machine.asleep)) {
      clocked = !clocked;
      words = left.length = 0;
      machine.tell("i2s", ...bus, clocked);
    }
    if (clocked && !sm.txFIFO.empty) {
      const word = sm.txFIFO.pull();
      sm.updateDMATx();
      if (!left.length) startUs = machine.nowUs();
      if (words++ % 2 === 0) left.push(word >>> 16);
      if (left.length === I2S_BLOCK_FRAMES) {
        const samples = Buffer.from(Uint16Array.from(left.splice(0)).buffer).toString("hex");
        machine.tellAt(startUs, "frames", ...bus, samples);
      }
    }
    return wordNs;
  };
}

module.exports = { clockPio };
