// Toggles an LED as fast as digitalWrite() goes.

void setup() {
  pinMode(2, INPUT_PULLUP);
  pinMode(7, OUTPUT);
}

void loop() {
  static uint8_t count;
  digitalWrite(7, digitalRead(2) == (++count & 1));
}
