// Sends known bytes on each of the three buses.
#include <SPI.h>
#include <Wire.h>

void setup() {
  Serial.begin(115200);
  Serial.print("Hi!");
  SPI.begin();
  SPI.beginTransaction(SPISettings(8000000, MSBFIRST, SPI_MODE0));
  digitalWrite(SS, LOW);
  SPI.transfer(0xA5);
  SPI.transfer16(0x01FE);
  digitalWrite(SS, HIGH);
  Wire.begin();
  Wire.beginTransmission(0x27);
  Wire.write(0x0A);
  Wire.write(0xC2);
  Wire.endTransmission();
  Wire.requestFrom(0x27, 1);
}

void loop() {}
