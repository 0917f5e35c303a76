// It fits an Uno but not a Nano, and has a variable in the EEPROM.
#include <avr/eeprom.h>

const uint8_t TABLE[30500] PROGMEM = {1};
uint8_t level EEMEM = 7;

void setup() { analogWrite(9, pgm_read_byte(TABLE + eeprom_read_byte(&level))); }

void loop() {}
