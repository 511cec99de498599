// The computer at the far end of the USB cable. Registers are from pico-sdk's regs/usb.h.
"use strict";

const { USBCDC } = require("rp2350js");

const [SOF_RD, SIE_CTRL, PULL_UP] = [0x48, 0x4c, 1 << 16];
const FRAME_NUMBERS = 2048;

class Usb {
  constructor(machine) {
    const port = (this.port = machine.chip.usbCtrl);
    this.machine = machine;
    this.attached = this.suspended = false;
    this.serial = null;
    this.control = this.frame = 0;
    const [read, write] = [port.readUint32.bind(port), port.writeUint32.bind(port)];
    port.readUint32 = (offset) => {
      if (this.serial && !this.suspended) this.frame = Math.floor(machine.nowUs() / 1000);
      if (offset === SOF_RD) return (this.frame + FRAME_NUMBERS * 1e4) % FRAME_NUMBERS;
      return offset === SIE_CTRL ? this.control : read(offset);
    };
    port.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset !== SIE_CTRL) return;
      if (value & PULL_UP && !this.started) machine.tell("main"); // it runs main.py next
      this.started ||= !!(value & PULL_UP);
      this.control = value;
      this.plug(this.attached, this.suspended);
    };
  }

  plug(attached, suspended) {
    Object.assign(this, { attached, suspended });
    const noticed = attached && !!(this.control & PULL_UP);
    if (noticed === !!this.serial) return;
    if (noticed) {
      this.serial = new USBCDC(this.port);
      this.serial.onDeviceConnected = () => this.machine.tell("usb", true);
      this.port.resetDevice();
    } else {
      this.serial.onDeviceConnected = null;
      this.serial = null;
      this.machine.tell("usb", false);
    }
  }

  type(keys) {
    for (const key of keys) this.serial?.sendSerialByte(key);
  }
}

module.exports = { Usb };
