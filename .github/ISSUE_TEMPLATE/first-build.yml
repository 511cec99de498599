name: First build
description: You have built her. Tell us what you found, whether or not she works.
title: "First build: "
body:
  - type: markdown
    attributes:
      value: >-
        Every figure in the manual is simulated or calculated, so yours are the real ones.
        Leave out what you cannot measure.
  - type: input
    id: build
    attributes:
      label: Build, board, body and speaker
      placeholder: simple, a Pico, the printed kennel, the listed speaker, R3 of 10 ohms
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The doctor's report
      description: >-
        Run `mother-dog doctor --report report.txt`, and paste the file here. With only Thonny,
        paste what `from motherdog.pico.selftest import run; run()` prints.
      render: text
  - type: input
    id: current-awake
    attributes:
      label: Current awake and silent, in mA
      description: See "Measure her current" in hardware/docs/safety.md. Say which cells she has.
  - type: input
    id: current-asleep
    attributes:
      label: Current asleep, in mA
      description: The same meter, four minutes after she was switched on.
  - type: input
    id: loudness
    attributes:
      label: Her loudest bark, in dB(A)
      description: >-
        At volume 5 and 50 cm. See "Check her with a sound meter" in hardware/docs/loudness.md.
        Say which meter or app you used.
  - type: textarea
    id: story
    attributes:
      label: Where did the manual leave you stuck, and how did the first game go?
