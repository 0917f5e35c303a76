// Sends pixels to an ILI9341 at 8 MHz, with no pause.
#include <SPI.h>

void command(uint8_t code) {
  digitalWrite(9, LOW);
  SPI.transfer(code);
  digitalWrite(9, HIGH);
}

void setup() {
  pinMode(9, OUTPUT);
  SPI.begin();
  SPI.setClockDivider(SPI_CLOCK_DIV2);
  digitalWrite(10, LOW);
  command(0x3A);
  SPI.transfer(0x55);
}

void loop() {
  static uint16_t colour;
  command(0x2C);
  for (uint16_t pixel = 0; pixel < 60000; pixel++) SPI.transfer16(colour += 77);
}
