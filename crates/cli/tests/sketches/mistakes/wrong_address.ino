#include <Wire.h>

void setup() { Wire.begin(); }

void loop() {
  Wire.beginTransmission(0x3F);
  Wire.write(0x08);
  Wire.endTransmission();
}
