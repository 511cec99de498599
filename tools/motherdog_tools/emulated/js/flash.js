// A flash chip that can be erased and written, where rp2350js discards every byte sent to it.
// Registers are from pico-sdk's regs/, and commands from the boot ROMs' generic flash code.
"use strict";

const [SS_CTRL, SS_FORCED_LOW] = [0x0c, 2 << 8];
const PAGE_PROGRAM = 0x02;
const ERASE_BYTES = { 0x20: 4096, 0xd8: 65536 }; // the second is in hardware_flash/flash.c

// `kept` is the flash that outlives this power-up.
function fitFlash(machine, kept) {
  const { flash } = machine.chip;
  flash.set(kept);
  function obey([command, high, middle, low, ...data]) {
    const address = (high << 16) | (middle << 8) | low;
    const count = command === PAGE_PROGRAM ? data.length : ERASE_BYTES[command];
    if (!count) return;
    for (let n = 0; n < count; n++) {
      const at = address + n; // programming can only clear bits
      kept[at] = flash[at] = command === PAGE_PROGRAM ? flash[at] & data[n] : 0xff;
    }
    machine.tell("flash", address, kept.toString("hex", address, address + count));
  }
  (machine.rp2350 ? fitToQmi : fitToSsi)(machine, obey);
}

// On both, every answer is 0, which as a status means that the write is done.
function fitToQmi(machine, obey) {
  const [QMI, SD1_CTRL] = [0x400d0, 0x2c];
  const [DIRECT_CSR, DIRECT_TX, DIRECT_RX] = [0, 4, 8];
  const [CSR_ASSERT_CS0N, CSR_RXEMPTY] = [1 << 2, 1 << 16];
  const [TX_DWIDTH, TX_NOPUSH] = [1 << 18, 1 << 20];
  // rp2350js reads IO_QSPI as all ones. The ROM takes that in SD1_CTRL as an order to stop writing.
  machine.peripheral("ioQspi").readUint32 = (offset) => (offset === SD1_CTRL ? 0 : 0xffffffff);
  const qmi = machine.chip.peripherals[QMI];
  const [read, write] = [qmi.readUint32.bind(qmi), qmi.writeUint32.bind(qmi)];
  const sent = [];
  let answers = 0;
  qmi.readUint32 = (offset) => {
    if (offset === DIRECT_RX && answers) answers--;
    return offset === DIRECT_CSR && answers ? (read(offset) & ~CSR_RXEMPTY) >>> 0 : read(offset);
  };
  qmi.writeUint32 = (offset, value) => {
    if (offset === DIRECT_TX) {
      sent.push(value & 0xff);
      if (value & TX_DWIDTH) sent.push((value >> 8) & 0xff);
      if (!(value & TX_NOPUSH)) answers++;
    } else if (offset === DIRECT_CSR && read(offset) & ~value & CSR_ASSERT_CS0N) {
      obey(sent.splice(0));
    }
    write(offset, value);
  };
}

function fitToSsi(machine, obey) {
  const [SSI, SSIENR, RXFLR, DR0] = [0x18000, 0x08, 0x24, 0x60];
  const [pads, ssi] = [machine.peripheral("ioQspi"), machine.chip.peripherals[SSI]];
  const read = ssi.readUint32.bind(ssi);
  const sent = [];
  let [select, answers] = [0, 0];
  pads.readUint32 = (offset) => (offset === SS_CTRL ? select : 0);
  pads.writeUint32 = (offset, value) => {
    if (offset !== SS_CTRL) return;
    if (select === SS_FORCED_LOW) obey(sent.splice(0));
    select = value;
  };
  ssi.readUint32 = (offset) => {
    if (offset === DR0 && answers) answers--;
    return offset === RXFLR ? answers : read(offset);
  };
  ssi.writeUint32 = (offset, value) => {
    if (offset === SSIENR) answers = 0;
    if (offset !== DR0) return;
    if (select === SS_FORCED_LOW) sent.push(value & 0xff);
    answers++;
  };
}

module.exports = { fitFlash };
