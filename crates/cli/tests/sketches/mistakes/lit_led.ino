// The mistake is in the wiring.
void setup() { pinMode(7, OUTPUT); }

void loop() { digitalWrite(7, HIGH); }
