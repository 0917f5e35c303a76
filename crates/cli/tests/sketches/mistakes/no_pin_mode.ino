void setup() {}

void loop() { digitalWrite(7, HIGH); }
