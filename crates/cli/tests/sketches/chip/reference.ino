// Measures A0 against AREF if D2 is low, and else against the supply.
void setup() {
  Serial.begin(115200);
  pinMode(2, INPUT_PULLUP);
  analogReference(digitalRead(2) ? DEFAULT : EXTERNAL);
  Serial.println(analogRead(A0));
}

void loop() {}
