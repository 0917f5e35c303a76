// A peer sleeps until a letter is typed, does that job, and sleeps again. The time awake is its figure.
#pragma once
#include <avr/sleep.h>

inline char nextOrder() {
  while (!Serial.available()) sleep_mode();
  return Serial.read();
}

inline void awaitOrders() { Serial.begin(115200); }
