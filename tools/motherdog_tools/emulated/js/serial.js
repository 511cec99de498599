// Joins the SPI and UART controllers to the bench's devices, a byte at a time.
"use strict";

const { afterWrite } = require("./peripherals");

const [CLK_PERI_CTRL, FROM_USB_PLL] = [0x48, 2]; // regs/clocks.h
const TXRIS = 1 << 5; // regs/uart.h

function joinSerial(machine) {
  const { chip, clock } = machine;
  // rp2350js does not keep the choice of the clock from which both take their rates.
  const clocks = machine.peripheral("clocks");
  const read = clocks.readUint32.bind(clocks);
  let control = 0;
  clocks.readUint32 = (offset) => (offset === CLK_PERI_CTRL ? control : read(offset));
  afterWrite(clocks, (offset, value) => {
    if (offset !== CLK_PERI_CTRL) return;
    control = value;
    chip.clkPeri = ((value >> 5) & 7) === FROM_USB_PLL ? 48e6 : chip.clkSys;
  });
  // rp2350js sends a frame in no time, so DMA would overrun the receiving FIFO.
  chip.spi.forEach((spi, number) => {
    let answer = 0;
    const sent = clock.createAlarm(() => spi.completeTransmit(answer));
    spi.onTransmit = (byte) => {
      answer = machine.spiAnswers ? machine.ask("spi", number, byte & 0xff) : 0;
      sent.schedule((spi.dataBits * 1e9) / (spi.clockFrequency || 1e6));
    };
  });
  // In rp2350js the transmit interrupt cannot be cleared, so its handler would run for ever.
  chip.uart.forEach((uart, number) => {
    uart.checkInterrupts = () =>
      chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
    uart.onBaudRateChange = (baud) => machine.tell("baud", number, baud);
    uart.onByte = (byte) => {
      machine.tell("uart", number, byte);
      uart.interruptStatus |= TXRIS;
      uart.checkInterrupts();
    };
  });
}

module.exports = { joinSerial };
