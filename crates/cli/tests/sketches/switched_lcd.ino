// Talks to a 16x2 display before giving it power from pin 8, as LiquidCrystal does, and then again.
// RS is on 2, E on 3, and D4 to D7 on 4 to 7.
void nibble(bool isData, uint8_t bits) {
  PORTD = bits << 4 | isData << 2;
  digitalWrite(3, HIGH);
  digitalWrite(3, LOW);
  delay(5);
}

void write(char letter) {
  delay(50);
  for (uint8_t bits : (const uint8_t[]){2, 2, 8, 0, 12}) nibble(false, bits);
  nibble(true, letter >> 4);
  nibble(true, letter & 15);
}

void setup() {
  DDRD = 0xFC;
  write('A');
  pinMode(8, OUTPUT);
  digitalWrite(8, HIGH);
  write('B');
  delay(1000);
  digitalWrite(8, LOW);
}

void loop() {}
