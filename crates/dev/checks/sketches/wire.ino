// Sends columns to an OLED at 400 kHz, and reads its status after a repeated start.
#include <Wire.h>

void setup() {
  Serial.begin(115200);
  Wire.begin();
  Wire.setClock(400000);
}

void loop() {
  static uint8_t count;
  Wire.beginTransmission(0x3C);
  for (uint8_t column = 0; column < 32; column++) Wire.write(column ? count + column : 0x40);
  Wire.endTransmission();
  if (++count % 64 == 0) {
    Wire.beginTransmission(0x3C);
    Wire.write(0);
    Wire.endTransmission(false);
    Wire.requestFrom(0x3C, 1);
    Serial.println(Wire.read());
  }
}
