// Keeps text in the whole EEPROM, with a star for each start. It says "ready" only at the first.
#include <avr/eeprom.h>

void setup() {
  int starts = 0;
  while (eeprom_read_byte((uint8_t *)starts) == '*') starts++;
  for (int at = 0; at < 1024; at++) eeprom_update_byte((uint8_t *)at, at <= starts ? '*' : ' ');
  Serial.begin(9600);
  Serial.print("start ");
  Serial.println(starts + 1);
  if (starts == 0) Serial.println("ready");
}

void loop() {}
