version: "1.0"
project: marina
active:
  - navigator
  - shipwright
  - lookout
  - purser
  - chronicler
