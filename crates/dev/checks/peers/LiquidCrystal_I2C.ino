// I2C at the backpack's 100 kHz. The display's memory runs on from row to row, so the cursor is set once.
#include <LiquidCrystal_I2C.h>

#include "orders.h"

LiquidCrystal_I2C display(0x27, 20, 4);

void setup() {
  display.init();
  display.backlight();
  awaitOrders();
}

void loop() {
  char letter = nextOrder();
  display.setCursor(0, 0);
  for (uint8_t place = 0; place < 80; place++) display.write(letter);
}
