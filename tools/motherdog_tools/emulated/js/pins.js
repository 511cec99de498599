// The GPIOs and the ADC: what the chip puts on each wire, and what it reads from it.
// A PWM is told by its registers and not edge by edge, which would take most of the run's time.
"use strict";

const { GPIOPinState } = require("rp2350js");
const { afterWrite } = require("./peripherals");

const GPIOS = 30;
const FUNCTION_PWM = 4;
const [SLICE_BYTES, CC] = [0x14, 0x0c];
const [CSR_EN, CSR_PH_CORRECT, CSR_A_INV] = [1, 2, 4];
const FIRST_ADC_GPIO = 26;
const LONGEST_HIGH_NS = 1500; // of a NeoPixel's bit
const LONGEST_LOW_NS = 20_000;
const MOST_EDGES = 100_000;

class Pins {
  constructor(machine) {
    const { chip, layout } = machine;
    this.machine = machine;
    this.gpios = chip.gpio.slice(0, GPIOS);
    this.outside = this.gpios.map(() => null);
    this.shown = this.gpios.map(() => "level,");
    this.pulls = this.gpios.map(() => null);
    this.bursts = this.gpios.map((pin) => new Burst(machine, pin.index));
    this.streams = new Map(); // the DMA channel that feeds each PWM slice
    this.taken = new Set(); // the pins of a bus, whose edges are not told
    this.onChange = () => {};
    this.wakeEnables = [0, 0, 0, 0];

    for (const pin of this.gpios) pin.addListener(() => this.show(pin));
    afterWrite(machine.peripheral("pads"), () => this.showAll());
    const io = machine.peripheral("io");
    afterWrite(io, (offset, value) => {
      if (offset < 8 * GPIOS) machine.tell("function", offset >> 3, value & 0x1f);
      if (offset < 8 * GPIOS) this.show(this.gpios[offset >> 3]);
      const word = (offset - layout.dormantWake) / 4;
      if (word >= 0 && word < 4) this.wakeEnables[word] = value;
    });
    afterWrite(chip.pwm, () => this.transferring || this.showAll());
    afterWrite(chip.dma, () => this.followDma());
    for (const channel of chip.dma.channels) this.watchTransfers(channel);
    const sample = chip.adc.onADCRead;
    chip.adc.onADCRead = (channel) => {
      chip.adc.channelValues[channel] = machine.ask("adc", FIRST_ADC_GPIO + channel);
      sample(channel);
    };
    this.showAll();
  }

  drive(gpio, level) {
    this.outside[gpio] = level;
    this.show(this.gpios[gpio]);
  }

  // Each GPIO has four enable bits, of which the first two are for a low and a high level.
  wakesFromDormant() {
    const enables = (gpio) => this.wakeEnables[gpio >> 3] >> (4 * (gpio & 7));
    return this.gpios.some((pin) => enables(pin.index) & (pin.inputValue ? 2 : 1));
  }

  showAll() {
    for (const pin of this.gpios) this.show(pin);
  }

  // rp2350js leaves it to its user to apply a pin's pull, and to let it read its own output.
  show(pin) {
    const { index: gpio, value } = pin;
    const pull = pin.pullupEnabled ? 1 : pin.pulldownEnabled ? 0 : null;
    const output = value > GPIOPinState.High || pin.functionSelect === FUNCTION_PWM ? null : value;
    const high = !!(output ?? this.outside[gpio] ?? pull);
    if (pull !== this.pulls[gpio]) this.machine.tell("pull", gpio, (this.pulls[gpio] = pull));
    if (high !== pin.rawInputValue) {
      pin.setInputValue(high);
      this.onChange(gpio);
    }
    if (this.taken.has(gpio)) return;
    const [kind, ...signal] = pin.functionSelect === FUNCTION_PWM ? this.pwm(gpio) : ["level", output];
    const key = `${kind},${signal}`;
    if (key === this.shown[gpio]) return;
    this.shown[gpio] = key;
    if (kind === "level") return this.bursts[gpio].add(signal[0]);
    this.bursts[gpio].end();
    if (kind === "stream") signal.push(this.levels(gpio).toString("hex"));
    this.machine.tell(kind, gpio, ...signal);
  }

  pwm(gpio) {
    const { chip, asleep } = this.machine;
    const slice = chip.pwm.channels[(gpio >> 1) & 7];
    const period = slice.top + 1;
    const countHz = Math.round(
      chip.clkSys / slice.timer.prescaler / (slice.csr & CSR_PH_CORRECT ? 2 : 1),
    );
    const running = slice.csr & CSR_EN && !asleep;
    const stream = this.streams.get(slice);
    if (running && stream) {
      const sampleUs = chip.dma.getTimer(stream.channel.treq);
      return ["stream", period, countHz, sampleUs && Math.floor(1e6 / sampleUs), stream.id];
    }
    let high = Math.min(period, (slice.cc >>> (16 * (gpio & 1))) & 0xffff);
    if (slice.csr & (CSR_A_INV << (gpio & 1))) high = period - high;
    // A stopped slice holds its output, so take the worst: high, unless it never was.
    return running ? ["pwm", high, period, countHz] : ["level", Number(high > 0)];
  }

  levels(gpio) {
    const { words } = this.streams.get(this.machine.chip.pwm.channels[(gpio >> 1) & 7]);
    return Buffer.from(Uint16Array.from(words, (word) => word >>> (16 * (gpio & 1))).buffer);
  }

  sliceFedBy(channel) {
    const number = (channel.writeAddr - (this.machine.layout.pwm << 12) - CC) / SLICE_BYTES;
    return this.machine.chip.pwm.channels[number];
  }

  // A sound is told as it starts, from DMA's source. Each transfer is then held to what was told.
  followDma() {
    const { chip } = this.machine;
    const before = this.streams;
    this.streams = new Map();
    for (const channel of chip.dma.channels) {
      const slice = channel.active && channel.transCount && this.sliceFedBy(channel);
      if (slice) this.streams.set(slice, before.get(slice) ?? this.readSource(channel));
    }
    if (before.size || this.streams.size) this.showAll();
  }

  readSource(channel) {
    const { chip, clock } = this.machine;
    const { readAddr, dataSize, transCount, ctrl } = channel;
    const INCR_READ = 1 << 4;
    // The bus repeats a narrow write across the whole register.
    const read = {
      1: (at) => chip.readUint8(at) * 0x01010101,
      2: (at) => chip.readUint16(at) * 0x00010001,
      4: (at) => chip.readUint32(at),
    }[dataSize];
    const stride = ctrl & INCR_READ ? dataSize : 0;
    const words = Uint32Array.from({ length: transCount }, (_, n) => read(readAddr + n * stride));
    return { channel, words, done: 0, id: clock.nanos };
  }

  watchTransfers(channel) {
    const { transfer } = channel;
    channel.transferAlarm.callback = () => {
      const slice = this.sliceFedBy(channel);
      const stream = this.streams.get(slice);
      this.transferring = !!stream;
      transfer();
      this.transferring = false;
      if (stream && slice.cc >>> 0 !== stream.words[stream.done++]) {
        throw new Error("DMA's buffer was overwritten while it played");
      }
      if (stream && stream.done === stream.words.length) this.endStream(slice);
    };
  }

  endStream(slice) {
    this.streams.delete(slice);
    for (const { index: gpio } of this.gpios) {
      if (((gpio >> 1) & 7) === slice.index && this.shown[gpio].startsWith("stream")) {
        const signal = this.pwm(gpio);
        this.shown[gpio] = String(signal);
        this.machine.tell("stream_end", gpio, ...signal.slice(1));
      }
    }
    this.followDma();
  }
}

// Holds a pin's quick edges back until they stop, to tell a NeoPixel's bits from other changes.
class Burst {
  constructor(machine, gpio) {
    this.machine = machine;
    this.gpio = gpio;
    this.edges = [];
    this.quiet = machine.clock.createAlarm(() => this.end());
  }

  add(level) {
    this.edges.push({ level, ns: this.machine.clock.nanos, us: this.machine.nowUs() });
    if (this.edges[0].level !== 1 || this.edges.length === MOST_EDGES) this.end();
    else this.quiet.schedule(level ? LONGEST_HIGH_NS : LONGEST_LOW_NS);
  }

  end() {
    const { machine, gpio } = this;
    const edges = this.edges.splice(0);
    const bits = readBits(edges);
    if (bits) machine.tellAt(edges[0].us, "bits", gpio, ...bits);
    else for (const { us, level } of edges) machine.tellAt(us, "level", gpio, level);
  }
}

// Returns the bytes in hex, and the high and low times of a 0 and of a 1.
function readBits(edges) {
  if (!edges.length || edges.length % 16 || edges.some((edge, n) => edge.level !== 1 - (n % 2))) {
    return null;
  }
  const periodNs = edges[2].ns - edges[0].ns;
  const bytes = Buffer.alloc(edges.length / 16);
  const timing = [400, 850, 800, 450]; // of a bit that was not sent
  for (let n = 0; n < edges.length; n += 2) {
    const highNs = Math.round(edges[n + 1].ns - edges[n].ns);
    const bit = Number(highNs > 600);
    bytes[n >> 4] = (bytes[n >> 4] << 1) | bit;
    timing.splice(2 * bit, 2, highNs, Math.round(periodNs) - highNs);
  }
  return [bytes.toString("hex"), timing];
}

module.exports = { Pins };
