void setup() { Serial.print("x"); }

void loop() {}
