// Drives D2 to D8 high, and sounds 880 Hz on D9.
void setup() {
  for (uint8_t pin = 2; pin <= 8; pin++) {
    pinMode(pin, OUTPUT);
    digitalWrite(pin, HIGH);
  }
  tone(9, 880);
}

void loop() {}
