void setup() { pinMode(2, INPUT); }

void loop() { digitalRead(2); }
