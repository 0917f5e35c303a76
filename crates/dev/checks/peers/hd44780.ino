// I2C at the backpack's 100 kHz. The display's memory runs on from row to row, so the cursor is set once.
#include <Wire.h>
#include <hd44780.h>
#include <hd44780ioClass/hd44780_I2Cexp.h>

#include "orders.h"

hd44780_I2Cexp display;

void setup() {
  display.begin(20, 4);
  // A typical part's times, which are shorter than the library's own.
  display.setExecTimes(1520, 37);
  awaitOrders();
}

void loop() {
  char letter = nextOrder();
  display.setCursor(0, 0);
  for (uint8_t place = 0; place < 80; place++) display.write(letter);
}
