void setup() { TIMSK2 = bit(TOIE2); }

void loop() {}
