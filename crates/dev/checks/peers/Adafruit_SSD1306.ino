// I2C at the display's 400 kHz. The frame is drawn beforehand, as in firmware/examples/oled-probe.rs.
#include <Adafruit_SSD1306.h>

#include "orders.h"

Adafruit_SSD1306 display(128, 64, &Wire, -1, 400000, 400000);

void setup() {
  display.begin(SSD1306_SWITCHCAPVCC, 0x3C);
  display.display();
  for (uint16_t place = 0; place < 1024; place++) display.getBuffer()[place] = place / 5;
  awaitOrders();
}

void loop() {
  nextOrder();
  display.display();
}
