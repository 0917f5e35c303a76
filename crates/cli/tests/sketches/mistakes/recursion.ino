volatile int calls;

void countDown(int from) {
  countDown(from - (calls < 0));
  calls++;
}

void setup() { countDown(3); }

void loop() {}
