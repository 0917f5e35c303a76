// RS is on 2, E on 3, and D4 to D7 on 4 to 7.
void nibble(uint8_t bits) {
  PORTD = bits << 4;
  digitalWrite(3, HIGH);
  digitalWrite(3, LOW);
  delayMicroseconds(100);
}

void setup() {
  DDRD = 0xFC;
  delay(50);
  nibble(2);
  delay(5);
  for (uint8_t bits : (const uint8_t[]){0, 1, 0, 12}) nibble(bits);
}

void loop() {}
