// Each letter that is typed does something else to the stack.
volatile uint8_t globals[600];
uint8_t taskStack[200];

__attribute__((noinline)) void useBytes(uint16_t count) {
  volatile uint8_t bytes[count];
  bytes[0] = globals[count % 600];
  globals[0] = bytes[0];
}

__attribute__((noinline, noreturn)) void task() {
  useBytes(20);
  Serial.println("task");
  for (;;) {}
}

void setup() { Serial.begin(115200); }

void loop() {
  int letter = Serial.read();
  if (letter == 'a') useBytes(1300);
  if (letter == 'h' && malloc(700)) useBytes(500);
  if (letter == 't') {
    cli();
    SP = (uint16_t)&taskStack[199];
    sei();
    task();
  }
}
