// Counts each kind of timer's interrupts for a second, and times pin 3's PWM on the capture pin.
volatile uint16_t count, captured, period;

ISR(TIMER2_OVF_vect) { count++; }
ISR(TIMER1_OVF_vect) { count++; }
ISR(TIMER1_COMPA_vect) { count++; }
ISR(TIMER1_CAPT_vect) {
  period = ICR1 - captured;
  captured = ICR1;
}

void measure(volatile uint8_t &mask, uint8_t interrupt) {
  TIFR1 = TIFR2 = 0xFF;
  count = 0;
  mask = bit(interrupt);
  delay(1000);
  mask = 0;
  Serial.println((count + 5) / 10 * 10);
}

void startTimer1(uint8_t mode, uint16_t top) {
  TCCR1B = TCCR1A = 0;
  TCNT1 = 0;
  OCR1A = top;
  TCCR1A = mode & 3;
  TCCR1B = (mode >> 2) << 3;
  ICR1 = top;
  TCCR1B |= bit(CS11);
}

void setup() {
  Serial.begin(115200);
  measure(TIMSK2, TOIE2);
  startTimer1(4, 1999);
  measure(TIMSK1, OCIE1A);
  startTimer1(14, 39999);
  measure(TIMSK1, TOIE1);
  startTimer1(9, 5000);
  measure(TIMSK1, TOIE1);
  startTimer1(0, 0);
  analogWrite(3, 100);
  TIMSK1 = bit(ICIE1);
  delay(10);
  Serial.println(period);
}

void loop() {}
