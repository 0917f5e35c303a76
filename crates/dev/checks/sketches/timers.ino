// Counts the interrupts of two timers between those of a third, and keeps the counts in the EEPROM.
#include <avr/eeprom.h>

volatile uint8_t matches, overflows;

ISR(TIMER1_COMPA_vect) { matches++; }
ISR(TIMER2_OVF_vect) { overflows++; }

void setup() {
  Serial.begin(57600);
  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);
  OCR1A = 8191;
  TCNT1 = 0;
  TIFR1 = _BV(OCF1A);
  TIMSK1 = _BV(OCIE1A);
  TCCR2B = _BV(CS22) | _BV(CS21);
  TIMSK2 = _BV(TOIE2);
}

void loop() {
  static uint8_t round;
  while (millis() < 101UL * round + 50) {}
  uint8_t counts[] = {matches, overflows}, *place = (uint8_t *)(2 * ++round);
  eeprom_write_block(counts, place, 2);
  Serial.println(eeprom_read_word((uint16_t *)place), HEX);
}
