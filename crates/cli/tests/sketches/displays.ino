// Drives four displays at once, each in a way that no console does.
#include <SPI.h>
#include <Wire.h>

// A 16x2 display with RS, RW and E on A0 to A2, and D4 to D7 on 4 to 7. It polls the busy flag.
uint8_t lcdNibble(bool isData, bool isRead, uint8_t nibble) {
  digitalWrite(A0, isData);
  DDRD &= 0x0F;
  digitalWrite(A1, isRead);
  PORTD = (PORTD & 0x0F) | (isRead ? 0 : nibble << 4);
  DDRD |= isRead ? 0 : 0xF0;
  digitalWrite(A2, HIGH);
  uint8_t answer = PIND >> 4;
  digitalWrite(A2, LOW);
  return answer;
}

uint8_t lcdRead(bool isData) {
  uint8_t high = lcdNibble(isData, true, 0);
  return high << 4 | lcdNibble(isData, true, 0);
}

void lcdWrite(bool isData, uint8_t value) {
  while (lcdRead(false) & 0x80) {}
  lcdNibble(isData, false, value >> 4);
  lcdNibble(isData, false, value & 15);
}

void startLcd() {
  DDRC |= 7;
  delay(50);
  lcdNibble(false, false, 2);
  for (uint8_t command : (const uint8_t[]){0x28, 0x0C, 0x01}) lcdWrite(false, command);
  for (const char *text = "Hello, 21\xDF" "C"; *text; text++) lcdWrite(true, *text);
  lcdWrite(false, 0x1C);
  lcdWrite(false, 0x81);
  while (lcdRead(false) & 0x80) {}
  Serial.write(lcdRead(true));
}

// A Nokia display on software SPI: clock 2, data 3 and D/C 8, with CE and RST tied.
void startNokia() {
  DDRD |= 0x0C;
  pinMode(8, OUTPUT);
  for (uint8_t command : (const uint8_t[]){0x21, 0xB8, 0x20}) shiftOut(3, 2, MSBFIRST, command);
  digitalWrite(8, HIGH);
  for (int column = 0; column < 504; column++) shiftOut(3, 2, MSBFIRST, column == 85 ? 0x04 : 0);
  digitalWrite(8, LOW);
  shiftOut(3, 2, MSBFIRST, 0x0C);
}

// A colour display with CS on 10, D/C on 9 and no reset wire.
void tftCommand(uint8_t command) {
  digitalWrite(9, LOW);
  SPI.transfer(command);
  digitalWrite(9, HIGH);
}

void startTft() {
  SPI.begin();
  SPI.setClockDivider(SPI_CLOCK_DIV2);
  pinMode(9, OUTPUT);
  digitalWrite(10, LOW);
  tftCommand(0x11);
  delay(125);
  tftCommand(0x29);
  tftCommand(0x36);
  SPI.transfer(0x48);
  tftCommand(0x3A);
  SPI.transfer(0x55);
  tftCommand(0x2C);
  for (long pixel = 0; pixel < 240L * 320; pixel++) SPI.transfer16(pixel == 241 ? 0xF800 : 0);
  tftCommand(0x0A);
  Serial.println(SPI.transfer(0), HEX);
}

void oledWrite(uint8_t control, uint8_t value) {
  Wire.beginTransmission(0x3C);
  Wire.write(control);
  Wire.write(value);
  Wire.endTransmission();
}

void startOled() {
  Wire.begin();
  Wire.setClock(400000);
  for (uint8_t command : (const uint8_t[]){0x8D, 0x14, 0x20, 0, 0xA1, 0xC8, 0xAF}) oledWrite(0, command);
  for (int column = 0; column < 1024; column++) oledWrite(0x40, column == 3 ? 0x20 : 0);
}

void setup() {
  Serial.begin(115200);
  startLcd();
  startNokia();
  startTft();
  startOled();
  Serial.println("drawn");
}

void loop() {}
