// Blinks, dims and prints, and spends nearly all of its time in delay().

void setup() {
  Serial.begin(115200);
  pinMode(2, INPUT_PULLUP);
  pinMode(7, OUTPUT);
}

void loop() {
  static uint8_t count;
  digitalWrite(7, ++count & 1);
  analogWrite(6, analogRead(A0) / 4);
  Serial.print(digitalRead(2) ? F("up ") : F("down "));
  Serial.println(analogRead(A0));
  delay(500);
}
