void setup() {
  pinMode(3, OUTPUT);
  pinMode(4, OUTPUT);
}

void loop() { digitalWrite(3, HIGH); }
