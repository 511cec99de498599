// A flash chip on the QMI's direct mode, where rp2350js discards every byte and so every write.
// Registers are from pico-sdk's regs/qmi.h, and commands from the boot ROM's varm_generic_flash.c.
"use strict";

const [IO_QSPI, QMI] = [0x40030, 0x400d0];
const SD1_CTRL = 0x2c;
const [DIRECT_CSR, DIRECT_TX, DIRECT_RX] = [0, 4, 8];
const [CSR_ASSERT_CS0N, CSR_RXEMPTY] = [1 << 2, 1 << 16];
const [TX_DWIDTH, TX_NOPUSH] = [1 << 18, 1 << 20];
const PAGE_PROGRAM = 0x02;
const ERASE_BYTES = { 0x20: 4096, 0xd8: 65536 }; // the second is in hardware_flash/flash.c

function obey(flash, [command, high, middle, low, ...data]) {
  const address = (high << 16) | (middle << 8) | low;
  if (command === PAGE_PROGRAM) {
    data.forEach((byte, index) => (flash[address + index] &= byte)); // it can only clear bits
  } else if (command in ERASE_BYTES) {
    flash.fill(0xff, address, address + ERASE_BYTES[command]);
  }
}

// Every answer is 0, which as a status means that the write is done.
function fitFlash(chip) {
  // rp2350js reads IO_QSPI as all ones. The ROM takes that in SD1_CTRL as an order to stop writing.
  chip.peripherals[IO_QSPI].readUint32 = (offset) => (offset === SD1_CTRL ? 0 : 0xffffffff);
  const qmi = chip.peripherals[QMI];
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
      obey(chip.flash, sent.splice(0));
    }
    write(offset, value);
  };
}

module.exports = { fitFlash };
