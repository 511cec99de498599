// Joins the chip's I2C controllers, and SoftI2C's two pins, to the bench's devices.
"use strict";

const FUNCTION_I2C = 3;
const TX_EMPTY = 1 << 4;

// One device's transaction. What is written reaches it whole, at the stop or the next start.
class Transaction {
  constructor(machine) {
    this.machine = machine;
    this.written = [];
  }

  connect(scl, sda, address) {
    this.end();
    return this.machine.ask("i2c_connect", scl, sda, address);
  }

  read() {
    return this.machine.ask("i2c_read");
  }

  end() {
    if (this.written.length) this.machine.ask("i2c_write", this.written.splice(0));
  }
}

class I2c {
  constructor(machine) {
    this.machine = machine;
    this.buses = [];
    machine.chip.i2c.forEach((controller, number) => this.serve(controller, number));
    machine.pins.onChange = (gpio) => this.buses.forEach((bus) => bus.follow(gpio));
  }

  // Each is [SCL, SDA, whether a device holds SCL low]. The devices bring the pull-ups.
  attach(buses) {
    const { pins } = this.machine;
    const released = [...pins.taken];
    this.buses = [];
    pins.taken = new Set(buses.flatMap(([scl, sda]) => [scl, sda]));
    for (const gpio of released) pins.drive(gpio, null);
    for (const [scl, sda, held] of buses) {
      pins.drive(scl, held ? 0 : 1);
      pins.drive(sda, 1);
    }
    this.buses = buses.map(([scl, sda]) => new SoftBus(this.machine, scl, sda));
  }

  serve(controller, number) {
    const { chip, clock, pins } = this.machine;
    const transaction = new Transaction(this.machine);
    const pin = (place) =>
      pins.gpios.find((p) => p.functionSelect === FUNCTION_I2C && p.index % 4 === place);
    const afterAByte = (complete) => {
      const bitNs = ((controller.sclLowPeriod + controller.sclHighPeriod) * 1e9) / chip.clkSys;
      clock.createAlarm(complete).schedule(9 * bitNs);
    };
    controller.onConnect = (address) => {
      const [sda, scl] = [pin(2 * number), pin(2 * number + 1)];
      const answered = transaction.connect(scl?.index, sda?.index, address);
      afterAByte(() => {
        controller.completeConnect(answered);
        // An abort flushes the FIFO, which sets this bit (RP2040 datasheet, IC_RAW_INTR_STAT).
        if (!answered) controller.setInterrupts(TX_EMPTY);
      });
    };
    controller.onWriteByte = (byte) => {
      transaction.written.push(byte);
      afterAByte(() => controller.completeWrite(true));
    };
    controller.onReadByte = () => {
      const byte = transaction.read();
      afterAByte(() => controller.completeRead(byte));
    };
    controller.onStop = () => {
      transaction.end();
      controller.completeStop();
    };
  }
}

// A device's side of the two wires, bit by bit.
class SoftBus {
  constructor(machine, scl, sda) {
    Object.assign(this, { pins: machine.pins, scl, sda });
    this.transaction = new Transaction(machine);
    this.clocks = null; // a generator, which is resumed at each fall of the clock
    this.sampled = 0;
  }

  follow(gpio) {
    const [clock, data] = [this.scl, this.sda].map((n) => this.pins.gpios[n].rawInputValue);
    if (gpio === this.sda && clock) {
      this.transaction.end();
      this.clocks = data ? null : this.converse(); // a stop, or a start
    } else if (gpio === this.scl && clock) {
      this.sampled = Number(data);
    } else if (gpio === this.scl && this.clocks) {
      this.pins.drive(this.sda, this.clocks.next(this.sampled).value ?? 1);
    }
  }

  // It yields what to put on SDA for a clock, and is given what was on SDA in that clock.
  *converse() {
    const first = yield* this.exchange(0xff);
    if (!this.transaction.connect(this.scl, this.sda, first >> 1)) return;
    yield 0;
    while (first & 1) {
      yield* this.exchange(this.transaction.read());
      if (yield 1) return;
    }
    for (;;) {
      this.transaction.written.push(yield* this.exchange(0xff));
      yield 0;
    }
  }

  *exchange(sent) {
    let received = 0;
    for (let bit = 7; bit >= 0; bit--) received = (received << 1) | (yield (sent >> bit) & 1);
    return received;
  }
}

module.exports = { I2c };
