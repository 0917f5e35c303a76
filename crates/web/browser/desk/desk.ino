// One of each kind of control, a display, the UART and the EEPROM. It never sleeps.
#include <Wire.h>
#include <avr/eeprom.h>

const uint8_t JUMP = 2, FIRE = 3, SWITCH = 4, STICK = 5, LAMP = 6, BUZZER = 7, OLED = 0x3C;
uint8_t *const JUMPS = (uint8_t *)1;

void command(uint8_t byte) {
  Wire.beginTransmission(OLED);
  Wire.write(0x00);
  Wire.write(byte);
  Wire.endTransmission();
}

// A bar of this many columns, down the whole display.
void drawBar(uint8_t columns) {
  for (uint16_t start = 0; start < 1024; start += 16) {
    Wire.beginTransmission(OLED);
    Wire.write(0x40);
    for (uint8_t column = start % 128; column < start % 128 + 16; column++) Wire.write(column < columns ? 0xFF : 0x00);
    Wire.endTransmission();
  }
}

// Prints a value when it has changed, and gives whether it has.
bool report(const char *name, int value, int &last) {
  if (value == last) return false;
  last = value;
  Serial.print(name);
  Serial.println(value);
  return true;
}

void obey(const String &line) {
  while (line == "flood") {
    Serial.print(micros());
    Serial.println(F(" and on, and on, and on, and on, and on"));
    eeprom_write_byte(JUMPS + 1, micros());
  }
  if (line == "crash") *(volatile uint8_t *)0x2000 = 1;
  Serial.println("got " + line);
}

void setup() {
  for (uint8_t pin = JUMP; pin <= STICK; pin++) pinMode(pin, INPUT_PULLUP);
  pinMode(LAMP, OUTPUT);
  Serial.begin(115200);
  Wire.begin();
  Wire.setClock(400000);
  delay(100);
  const uint8_t start[] = {0x8D, 0x14, 0x20, 0x00, 0xA1, 0xC8};
  for (uint8_t byte : start) command(byte);
  drawBar(0);
  command(0xAF);
  Serial.print("jumps so far ");
  Serial.println((uint8_t)(eeprom_read_byte(JUMPS) + 1));
}

void loop() {
  static int jump, fire, side, stick, knob, across = 4;
  if (report("jump ", !digitalRead(JUMP), jump) && jump) {
    eeprom_write_byte(JUMPS, eeprom_read_byte(JUMPS) + 1);
    tone(BUZZER, 880, 50);
  }
  report("fire ", !digitalRead(FIRE), fire);
  report("stick ", !digitalRead(STICK), stick);
  report("across ", (analogRead(A1) + 64) / 128, across);
  if (report("switch ", !digitalRead(SWITCH), side)) digitalWrite(LAMP, side);
  if (report("knob ", (analogRead(A0) + 128) / 256, knob)) drawBar(32 * knob);
  if (Serial.available()) obey(Serial.readStringUntil('\n'));
}
