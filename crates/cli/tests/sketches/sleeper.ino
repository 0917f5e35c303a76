// Counts its starts in the EEPROM, and powers down until the button on 2 is pressed.
#include <avr/eeprom.h>
#include <avr/sleep.h>

void setup() {
  Serial.begin(9600);
  uint8_t starts = eeprom_read_byte(0) + 1;
  eeprom_write_byte(0, starts);
  Serial.println(starts);
  Serial.flush();
  pinMode(2, INPUT_PULLUP);
  attachInterrupt(0, [] { detachInterrupt(0); }, LOW);
  set_sleep_mode(SLEEP_MODE_PWR_DOWN);
  sleep_mode();
  Serial.println(millis() < 100 ? "the clock stood still" : "the clock ran on");
}

void loop() {}
