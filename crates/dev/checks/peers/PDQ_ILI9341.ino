// Pins fixed at compile time, hardware SPI at 8 MHz, and no saving of the SPI's settings.
#define ILI9341_CS_PIN 10
#define ILI9341_DC_PIN 9
#define ILI9341_RST_PIN 8
#define ILI9341_SAVE_SPI_SETTINGS 0
#include <SPI.h>
#include <PDQ_GFX.h>
#include <PDQ_FastPin.h>
#include <PDQ_ILI9341.h>

#include "tiles.h"

PDQ_ILI9341 display;

void setup() {
  // The library leaves the reset line to the sketch.
  pinMode(ILI9341_RST_PIN, OUTPUT);
  delay(1);
  digitalWrite(ILI9341_RST_PIN, HIGH);
  delay(120);
  display.begin();
  display.setRotation(1);
  cutIntoRuns();
  awaitOrders();
}

void loop() {
  doNextJob(display, [](uint16_t x, uint16_t y) {
    display.setAddrWindow(x, y, x + SIDE - 1, y + SIDE - 1);
    for (Run *run = runs; run->length; run++) display.pushColor(run->colour, run->length);
  });
}
