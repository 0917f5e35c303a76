// A button on 2 and a switch on 4, a knob on A0 and a stick on A1 and A2, LEDs on 5 and 9, and a
// buzzer on 8. It answers each letter that is typed.
volatile uint8_t falls, changes;

ISR(PCINT2_vect) { changes++; }

void setup() {
  Serial.begin(115200);
  pinMode(2, INPUT_PULLUP);
  attachInterrupt(digitalPinToInterrupt(2), [] { falls++; }, FALLING);
  PCMSK2 = bit(4);
  PCICR = bit(PCIE2);
  Serial.println("ready");
}

void report(const char *name, long value) {
  Serial.print(name);
  Serial.println(value);
}

void loop() {
  switch (Serial.read()) {
    case 'b': report("button ", digitalRead(2)); report("falls ", falls); break;
    case 's': report("switch ", digitalRead(4)); report("changes ", changes); break;
    case 'k': report("knob ", analogRead(A0)); break;
    case 'j': report("x ", analogRead(A1)); report("y ", analogRead(A2)); break;
    case 'l': analogWrite(5, 127); analogWrite(9, 64); break;
    case 'p': report("pulse ", (pulseIn(9, HIGH) + 5) / 10 * 10); break;
    case 't': tone(8, 440, 100); delay(150); tone(8, 2000, 50); break;
    case 'm': report("seconds ", millis() / 1000); break;
    case 'e': Serial.print("\x1b]0;title\x07\xc2\x9b" "2J\n"); break;
  }
}
