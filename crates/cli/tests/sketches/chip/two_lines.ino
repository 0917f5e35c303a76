// Prints on the UART and, bit by bit at 9600 baud, on D3. Lights D13 if it hears itself.
void setup() {
  pinMode(13, OUTPUT);
  digitalWrite(3, HIGH);
  pinMode(3, OUTPUT);
  Serial.begin(9600);
  Serial.write('u');
  delay(5);
  digitalWrite(13, Serial.read() == 'u');
  for (uint16_t frame = 0x200 | 's' << 1; frame; frame >>= 1) {
    digitalWrite(3, frame & 1);
    delayMicroseconds(100);
  }
}

void loop() {}
