// Hardware SPI at 8 MHz, and one transaction and one window for a tile.
#include <Adafruit_ILI9341.h>

#include "tiles.h"

Adafruit_ILI9341 display(10, 9, 8);

void setup() {
  display.begin(8000000);
  display.setRotation(1);
  cutIntoRuns();
  awaitOrders();
}

void loop() {
  doNextJob(display, [](uint16_t x, uint16_t y) {
    display.startWrite();
    display.setAddrWindow(x, y, SIDE, SIDE);
    for (Run *run = runs; run->length; run++) display.writeColor(run->colour, run->length);
    display.endWrite();
  });
}
